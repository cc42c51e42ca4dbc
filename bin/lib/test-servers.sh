# shellcheck shell=bash
# Throwaway database servers for bin/test. The caller sets `scratch`, and calls stop_servers when it exits.

: "${scratch:?}"
servers=()
password=$(od -An -N12 -tx1 /dev/urandom | tr -d ' \n')

# Below the range that the system hands out, so that no outgoing connection takes the port first.
free_port() {
  local port
  while port=$((20000 + RANDOM % 10000)); (: <>"/dev/tcp/127.0.0.1/$port") 2>/dev/null; do :; done
  echo "$port"
}

show_log_and_fail() {
  tail -n 20 "$1" >&2
  echo "error: a database server for the tests did not start" >&2
  exit 1
}

# Waits for a line in the log of the server that was started last.
await_server() {
  local pid=$! log=$1 line=$2 tries
  servers+=("$pid")
  for ((tries = 0; tries < 600; tries++)); do
    grep -q "$line" "$log" && return
    kill -0 "$pid" 2>/dev/null || break
    sleep 0.2
  done
  show_log_and_fail "$log"
}

# Further arguments are the server's.
start_mysql() {
  local program=$1 port base scripts log=$scratch/mysql.log flags
  port=$(free_port)
  base=$(dirname "$(dirname "$(readlink -f "$program")")")
  flags=(--no-defaults --basedir="$base" --datadir="$scratch/mysql" --tmpdir="$scratch" --skip-name-resolve
    --character-set-server=utf8mb4)
  ((EUID)) || flags+=(--user=root)
  mkdir "$scratch/mysql"
  if [[ $("$program" --no-defaults --version) == *MariaDB* ]]; then
    for scripts in "$base"/share/{mariadb/mariadb,mariadb/mysql,mysql/mariadb,mysql/mysql}; do
      [[ ! -f ${scripts}_system_tables.sql ]] || break
    done
    flags+=(--lc-messages-dir="${scripts%/*}")
    {
      printf '%s\n' 'CREATE DATABASE IF NOT EXISTS mysql;' 'USE mysql;' "SET @auth_root_socket='root';"
      cat "$scripts"_{system_tables,performance_tables,system_tables_data}.sql
    } | "$program" "${flags[@]}" --bootstrap >"$log" 2>&1 || show_log_and_fail "$log"
  else
    flags+=(--loose-mysqlx=OFF --skip-log-bin)
    "$program" "${flags[@]}" --initialize-insecure >"$log" 2>&1 || show_log_and_fail "$log"
  fi
  (
    umask 077
    printf '%s\n' "DROP USER IF EXISTS 'root'@'localhost';" "CREATE USER 'tester'@'%' IDENTIFIED BY '$password';" \
      "GRANT ALL ON *.* TO 'tester'@'%' WITH GRANT OPTION;" >"$scratch/accounts.sql"
  )
  : >"$log"
  "$program" "${flags[@]}" --bind-address=127.0.0.1 --port="$port" --socket=db.sock --max-connections=500 \
    --init-file="$scratch/accounts.sql" --innodb-flush-log-at-trx-commit=2 "${@:2}" >>"$log" 2>&1 &
  await_server "$log" 'ready for connections'
  export ASSAY_TEST_MYSQL_URL=mysql://tester:$password@127.0.0.1:$port
}

# With a second argument, a folder with server.crt and server.key, it offers TLS.
start_postgres() {
  local program=$1 port folder=$scratch/postgres log=$scratch/postgres.log owner=() tls=off
  port=$(free_port)
  mkdir -m 700 "$folder"
  echo "$password" >"$folder/password"
  if (($# > 1)); then
    install -m 600 "$2"/server.{crt,key} "$folder"
    tls=on
  fi
  # PostgreSQL refuses to run as root.
  if ((EUID == 0)); then
    chmod 711 "$scratch"
    chown -R nobody "$folder"
    owner=(setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups)
  fi
  (cd "$folder" && ${owner[@]+"${owner[@]}"} "${program%/*}/initdb" --pgdata=data --username=tester --pwfile=password \
    --auth=scram-sha-256 --encoding=UTF8 --locale=C.UTF-8 --no-sync) >"$log" 2>&1 || show_log_and_fail "$log"
  : >"$log"
  (cd "$folder" && exec ${owner[@]+"${owner[@]}"} "$program" -D data -h 127.0.0.1 -p "$port" -k '' -c fsync=off \
    -c ssl="$tls" -c ssl_cert_file=../server.crt -c ssl_key_file=../server.key) >>"$log" 2>&1 &
  await_server "$log" 'ready to accept connections'
  export ASSAY_TEST_POSTGRES_URL=postgres://tester:$password@127.0.0.1:$port
}

# Writes into this folder a private authority, and a certificate that it signed for 127.0.0.1.
write_certificates() {
  local key=(-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 30)
  openssl req -x509 "${key[@]}" -subj '/CN=Assay test authority' -keyout ca.key -out ca.pem
  openssl req -x509 "${key[@]}" -subj '/CN=Test server' -CA ca.pem -CAkey ca.key -keyout server.key -out server.crt \
    -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE
}

# A second MySQL and a second PostgreSQL, with TLS. Most tests want the first two, which may have none.
start_tls_servers() {
  ((EUID)) || chmod 711 "$scratch"
  local scratch=$scratch/tls ASSAY_TEST_MYSQL_URL ASSAY_TEST_POSTGRES_URL
  mkdir "$scratch"
  (cd "$scratch" && write_certificates 2>openssl.log) || show_log_and_fail "$scratch/openssl.log"
  start_mysql "$1" --ssl-cert="$scratch/server.crt" --ssl-key="$scratch/server.key" --require-secure-transport=ON
  start_postgres "$2" "$scratch"
  export ASSAY_TEST_TLS_MYSQL_URL=$ASSAY_TEST_MYSQL_URL ASSAY_TEST_TLS_POSTGRES_URL=$ASSAY_TEST_POSTGRES_URL
  export ASSAY_TEST_TLS_AUTHORITY=$scratch/ca.pem
}

stop_servers() {
  ((${#servers[@]})) || return 0
  # Both kinds end on SIGQUIT without waiting for their clients.
  kill -QUIT "${servers[@]}" 2>/dev/null || true
  wait "${servers[@]}" 2>/dev/null || true
}
