# shellcheck shell=bash
# A throwaway Trino for bin/test, with the catalogs iceberg and hive. One port takes plain HTTP without a password.
# Another takes TLS, with a password or a token. Needs test-servers.sh.

: "${scratch:?}" "${password:?}"
trino_pid=''

base64url() {
  openssl base64 -A | tr '+/' '-_' | tr -d '='
}

# Writes a private authority, the server's certificate, and the password and the token of the user tester.
write_trino_secrets() {
  local salt digest secret claims
  write_certificates
  cat server.key server.crt >server.pem
  salt=$(openssl rand -hex 16)
  digest=$(openssl kdf -keylen 32 -kdfopt digest:SHA1 -kdfopt "pass:$password" -kdfopt "hexsalt:$salt" \
    -kdfopt iter:1000 PBKDF2 | tr -d ':\n' | tr A-F a-f)
  echo "tester:1000:$salt:$digest" >passwords
  secret=$(openssl rand -hex 24)
  printf %s "$secret" | openssl base64 -A >token.key
  claims=$(printf '{"alg":"HS256"}' | base64url).$(printf '{"sub":"tester"}' | base64url)
  printf %s "$claims.$(printf %s "$claims" | openssl dgst -sha256 -hmac "$secret" -binary | base64url)" >token
}

write_trino_settings() {
  local port=$1 tls_port=$2
  mkdir etc catalog iceberg hive
  cat >config.properties <<END
coordinator=true
node-scheduler.include-coordinator=true
node.environment=test
node.id=test
node.bind-ip=127.0.0.1
node.internal-address=127.0.0.1
discovery.uri=http://127.0.0.1:$port
plugin.dir=$PWD/plugin
catalog.config-dir=$PWD/catalog
internal-communication.shared-secret=$(openssl rand -hex 32)
http-server.log.enabled=false
http-server.http.port=$port
http-server.https.enabled=true
http-server.https.port=$tls_port
http-server.https.keystore.path=$PWD/server.pem
http-server.authentication.type=PASSWORD,JWT
http-server.authentication.jwt.key-file=$PWD/token.key
http-server.authentication.allow-insecure-over-http=true
query.min-expire-age=30s
task.concurrency=1
task.max-writer-count=1
task.scale-writers.enabled=false
END
  printf '%s\n' password-authenticator.name=file "file.password-file=$PWD/passwords" \
    >etc/password-authenticator.properties
  printf '%s\n' connector.name=iceberg iceberg.catalog.type=TESTING_FILE_METASTORE \
    "hive.metastore.catalog.dir=file://$PWD/iceberg" iceberg.expire_snapshots.min-retention=0s \
    iceberg.extended-statistics.collect-on-write=false iceberg.max-partitions-per-writer=1000 \
    >catalog/iceberg.properties
  printf '%s\n' connector.name=hive hive.metastore=file "hive.metastore.catalog.dir=file://$PWD/hive" \
    hive.security=allow-all >catalog/hive.properties
  # Its tables can be slow without using a core, which tests of time-outs need.
  echo connector.name=blackhole >catalog/blackhole.properties
}

run_trino() {
  local program prefix
  program=$(bin/provide trino)
  prefix=${program%/bin/*}
  PATH=$prefix/bin:$PATH
  cd "$scratch/trino" || exit
  write_trino_secrets
  write_trino_settings "$@"
  mkdir plugin
  ln -s "$prefix"/opt/trino-server/plugin/{iceberg,hive,blackhole,password-authenticators} plugin
  # Its cloud libraries would otherwise ask the network which cloud this is.
  AWS_EC2_METADATA_DISABLED=true NO_GCE_CHECK=true exec java "-Xmx${ASSAY_TEST_TRINO_HEAP:-1g}" -XX:+UseG1GC \
    -XX:+ExitOnOutOfMemoryError -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m -Duser.timezone=UTC \
    -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote -Djdk.attach.allowAttachSelf=true \
    -Dcom.amazonaws.sdk.disableEc2Metadata=true -Daws.disableEc2Metadata=true -Dconfig=config.properties \
    -cp "$prefix/opt/trino-server/lib/*" io.trino.server.TrinoServer
}

# Returns at once, so that other steps run during the download and the start. Call await_trino before the first use.
start_trino() {
  local port tls_port
  port=$(free_port)
  while tls_port=$(free_port); ((tls_port == port)); do :; done
  mkdir -m 700 "$scratch/trino"
  echo "$tls_port" >"$scratch/trino/tls-port"
  run_trino "$port" "$tls_port" >"$scratch/trino.log" 2>&1 &
  trino_pid=$!
  export ASSAY_TEST_TRINO_URL=trino://tester:$password@127.0.0.1:$port ASSAY_TEST_TRINO_FILES=$scratch/trino
}

await_trino() {
  local deadline=$((SECONDS + 900))
  until [[ -z $trino_pid ]] || grep -q 'SERVER STARTED' "$scratch/trino.log"; do
    if ((SECONDS > deadline)) || ! kill -0 "$trino_pid" 2>/dev/null; then
      show_log_and_fail "$scratch/trino.log"
    fi
    sleep 0.2
  done
}

stop_trino() {
  [[ -n $trino_pid ]] || return 0
  kill -KILL "$trino_pid" 2>/dev/null || true
  wait "$trino_pid" 2>/dev/null || true
  trino_pid=''
}
