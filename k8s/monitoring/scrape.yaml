# Scrape jobs for a Prometheus in the cluster. Mount Assay's metrics token and ca.crt under /etc/prometheus/assay.
scrape_configs:
  - job_name: assay-master
    scrape_interval: 15s
    metrics_path: /q/metrics
    # The trial has no TLS: leave out these four lines.
    scheme: https
    tls_config:
      ca_file: /etc/prometheus/assay/ca.crt
      server_name: assay-master
    authorization:
      credentials_file: /etc/prometheus/assay/metrics-token
    kubernetes_sd_configs:
      - role: pod
        namespaces:
          names: [assay]
        selectors:
          - role: pod
            label: app.kubernetes.io/name=assay,app.kubernetes.io/component=master
    relabel_configs:
      - {source_labels: [__meta_kubernetes_namespace], target_label: namespace}
      - {source_labels: [__meta_kubernetes_pod_name], target_label: instance}
  - job_name: assay-monitor
    scrape_interval: 15s
    metrics_path: /q/metrics
    authorization:
      credentials_file: /etc/prometheus/assay/metrics-token
    kubernetes_sd_configs:
      - role: pod
        namespaces:
          names: [assay]
        selectors:
          - role: pod
            label: app.kubernetes.io/name=assay,app.kubernetes.io/component=monitor
    relabel_configs:
      - {source_labels: [__meta_kubernetes_namespace], target_label: namespace}
      - {source_labels: [__meta_kubernetes_pod_name], target_label: instance}
