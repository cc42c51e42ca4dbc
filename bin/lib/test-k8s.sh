# shellcheck shell=bash
# Checks the deployment files for bin/test. The caller sets `scratch`, and has read test-servers.sh.

: "${scratch:?}" "${password:?}"

# Never the developer's own cluster or configuration.
kube() {
  "$kubectl" --kubeconfig="$scratch/kubeconfig" --cache-dir="$scratch/kube-cache" "$@"
}

start_api_server() {
  local etcd apiserver clients peers port log=$scratch/api-server.log tries
  etcd=$(bin/provide etcd)
  apiserver=$(bin/provide kube-apiserver)
  clients=http://127.0.0.1:$(free_port) peers=http://127.0.0.1:$(free_port) port=$(free_port)
  "$etcd" --data-dir="$scratch/etcd" --listen-client-urls="$clients" --advertise-client-urls="$clients" \
    --listen-peer-urls="$peers" --initial-advertise-peer-urls="$peers" --initial-cluster="default=$peers" \
    >"$scratch/etcd.log" 2>&1 &
  api_servers=("$!")
  openssl genrsa -out "$scratch/accounts.key" 2048 2>/dev/null
  echo "$password,tester,tester,system:masters" >"$scratch/tokens.csv"
  "$apiserver" --etcd-servers="$clients" --bind-address=127.0.0.1 --advertise-address=127.0.0.1 --secure-port="$port" \
    --endpoint-reconciler-type=none --cert-dir="$scratch/certificates" --token-auth-file="$scratch/tokens.csv" \
    --authorization-mode=RBAC --service-account-issuer=test --service-account-key-file="$scratch/accounts.key" \
    --service-account-signing-key-file="$scratch/accounts.key" --service-cluster-ip-range=10.96.0.0/24 >"$log" 2>&1 &
  api_servers+=("$!")
  cat >"$scratch/kubeconfig" <<END
apiVersion: v1
kind: Config
current-context: test
contexts: [{name: test, context: {cluster: test, user: test}}]
clusters: [{name: test, cluster: {server: "https://127.0.0.1:$port", certificate-authority: certificates/apiserver.crt}}]
users: [{name: test, user: {token: "$password"}}]
END
  for ((tries = 0; tries < 240; tries++)); do
    kube get --raw /readyz >/dev/null 2>&1 && return
    kill -0 "$!" 2>/dev/null || break
    sleep 0.5
  done
  tail -n 20 "$log" >&2
  echo "error: the Kubernetes API server for the tests did not start" >&2
  exit 1
}

api_servers=()
stop_api_server() {
  ((${#api_servers[@]})) || return 0
  kill -KILL "${api_servers[@]}" 2>/dev/null || true
  wait "${api_servers[@]}" 2>/dev/null || true
  api_servers=()
}

# Pod security only warns about a Deployment, so warnings must fail.
dry_run() {
  kube apply --dry-run=server --validate=strict --warnings-as-errors "$@"
}

# Plants a fault in an overlay with a sed script. The dry run must fail, and say the given words.
refuses() {
  local overlay=$1 fault=$2 words=$3 answer
  if answer=$(kube kustomize "$overlay" | sed "$fault" | dry_run --filename - 2>&1) || [[ $answer != *"$words"* ]]; then
    printf '%s\nerror: the dry run of %s did not find the fault %s\n' "$answer" "$overlay" "$fault" >&2
    exit 1
  fi
}

check_overlays() {
  local overlay
  kubectl=$(bin/provide kubectl)
  start_api_server
  kube apply --filename k8s/base/namespace.yaml
  for overlay in k8s/overlays/*; do
    dry_run --kustomize "$overlay"
    refuses "$overlay" 's/runAsNonRoot: true/runAsNonRoot: false/' 'violate PodSecurity "restricted'
    refuses "$overlay" 's/readinessProbe:/readynessProbe:/' 'unknown field'
  done
  stop_api_server
}

check_monitoring() {
  local promtool
  promtool=$(bin/provide promtool)
  # As recording rules, so that Prometheus parses the queries of the dashboard and of the autoscaler's adapter.
  {
    printf 'groups:\n  - name: queries\n    rules:\n'
    {
      node -e 'for (const panel of require("./k8s/monitoring/dashboard.json").panels)
        for (const target of panel.targets) console.log(target.expr)'
      sed -n 's/^ *metricsQuery: //p' k8s/monitoring/adapter-values.yaml
    } | sed 's/[$]__rate_interval/1m/g; s/<<.Series>>/up/; s/<<.LabelMatchers>>//' |
      awk '{ printf "      - record: query_%d\n        expr: |\n          %s\n", NR, $0 }'
  } >"$scratch/queries.yaml"
  "$promtool" check rules k8s/monitoring/rules.yaml "$scratch/queries.yaml"
  "$promtool" test rules k8s/monitoring/rules-test.yaml
}

check_compose() {
  local compose
  compose=$(bin/provide docker-compose)
  printf '%s=unused\n' ASSAY_{DB_PASSWORD,ENCRYPTION_KEY,WORKER_TOKEN,ADMIN_PASSWORD} MYSQL_ROOT_PASSWORD >"$scratch/env"
  "$compose" --env-file "$scratch/env" --file compose.yaml config --quiet
}
