# Values for the Helm chart of prometheus-adapter, which serves the autoscaler's two metrics.
prometheus:
  url: http://prometheus.monitoring.svc # yours
  port: 9090
rules:
  external:
    - seriesQuery: '{__name__=~"assay_queue_depth|assay_leases",namespace!=""}'
      resources:
        overrides:
          namespace: {resource: namespace}
      # Every master reports the whole queue, so a sum would count it once for each. One that cannot read the database
      # reports NaN, which the comparison drops.
      metricsQuery: max by (namespace) (<<.Series>>{<<.LabelMatchers>>} >= 0)
