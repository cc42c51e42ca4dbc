# Run with: promtool test rules rules-test.yaml
rule_files: [rules.yaml]
tests:
  - name: one of each pair is enough, and what both masters report is not added up
    interval: 1m
    input_series:
      - series: up{job="assay-master", namespace="assay", instance="a"}
        values: 1+0x30
      - series: up{job="assay-master", namespace="assay", instance="b"}
        values: 0+0x30
      - series: up{job="assay-monitor", namespace="assay", instance="a"}
        values: 0+0x30
      - series: up{job="assay-monitor", namespace="assay", instance="b"}
        values: 1+0x30
      - series: assay_worker_streams{job="assay-master", namespace="assay", instance="a"}
        values: 3+0x30
      - series: assay_worker_streams{job="assay-master", namespace="assay", instance="b"}
        values: 0+0x30
      - series: assay_queue_depth{job="assay-master", namespace="assay", instance="a"}
        values: 50+0x30
      - series: assay_queue_depth{job="assay-master", namespace="assay", instance="b"}
        values: 50+0x30
      - series: assay_queue_age_seconds{job="assay-master", namespace="assay", instance="a"}
        values: 600+0x30
      - series: assay_queue_age_seconds{job="assay-master", namespace="assay", instance="b"}
        values: 600+0x30
      - series: assay_outbox_age_seconds{job="assay-master", namespace="assay", instance="a"}
        values: 200+0x30
      - series: assay_outbox_age_seconds{job="assay-master", namespace="assay", instance="b"}
        values: 200+0x30
      - series: assay_deliveries_age_seconds{job="assay-master", namespace="assay", instance="a"}
        values: 600+0x30
      - series: assay_deliveries_age_seconds{job="assay-master", namespace="assay", instance="b"}
        values: 600+0x30
      - series: assay_lease_expiries_total{job="assay-master", namespace="assay", instance="a"}
        values: 100+0x20 108+0x9
      - series: assay_lease_expiries_total{job="assay-master", namespace="assay", instance="b"}
        values: 100+0x30
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 30m
        exp_samples: []
  - name: services that fail their scrapes, or have no pods at all, are down
    interval: 1m
    input_series:
      - series: up{job="assay-master", namespace="assay", instance="a"}
        values: 0+0x30
      - series: up{job="assay-master", namespace="assay", instance="b"}
        values: 0+0x30
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 30m
        exp_samples:
          - {labels: '{alertname="AssayMasterDown"}', value: 1}
          - {labels: '{alertname="AssayMonitorDown"}', value: 1}
  - name: a master without its database does not hide what the other one sees
    interval: 1m
    input_series:
      - series: up{job="assay-master", namespace="assay", instance="a"}
        values: 1+0x30
      - series: up{job="assay-master", namespace="assay", instance="b"}
        values: 1+0x30
      - series: up{job="assay-monitor", namespace="assay", instance="a"}
        values: 1+0x30
      - series: up{job="assay-monitor", namespace="assay", instance="b"}
        values: 1+0x30
      - series: assay_queue_depth{job="assay-master", namespace="assay", instance="a"}
        values: NaN+0x30
      - series: assay_queue_depth{job="assay-master", namespace="assay", instance="b"}
        values: 5+0x30
      - series: assay_queue_age_seconds{job="assay-master", namespace="assay", instance="a"}
        values: NaN+0x30
      - series: assay_queue_age_seconds{job="assay-master", namespace="assay", instance="b"}
        values: 0+60x30
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 30m
        exp_samples:
          - {labels: '{alertname="AssayDatabaseUnreadable"}', value: 1}
          - {labels: '{alertname="AssayQueueSlow"}', value: 1}
  - name: workers that are gone, and leases that keep expiring
    interval: 1m
    input_series:
      - series: up{job="assay-master", namespace="assay", instance="a"}
        values: 1+0x30
      - series: up{job="assay-master", namespace="assay", instance="b"}
        values: 1+0x30
      - series: up{job="assay-monitor", namespace="assay", instance="a"}
        values: 1+0x30
      - series: up{job="assay-monitor", namespace="assay", instance="b"}
        values: 1+0x30
      - series: assay_worker_streams{job="assay-master", namespace="assay", instance="a"}
        values: 0+0x30
      - series: assay_worker_streams{job="assay-master", namespace="assay", instance="b"}
        values: 0+0x30
      - series: assay_lease_expiries_total{job="assay-master", namespace="assay", instance="a"}
        values: 0+1x30
      - series: assay_lease_expiries_total{job="assay-master", namespace="assay", instance="b"}
        values: 0+1x30
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 30m
        exp_samples:
          - {labels: '{alertname="AssayNoWorkers"}', value: 1}
          - {labels: '{alertname="AssayLeasesExpiring"}', value: 1}
  - name: results and alerts that grow old
    interval: 1m
    input_series:
      - series: up{job="assay-master", namespace="assay", instance="a"}
        values: 1+0x30
      - series: up{job="assay-master", namespace="assay", instance="b"}
        values: 1+0x30
      - series: up{job="assay-monitor", namespace="assay", instance="a"}
        values: 1+0x30
      - series: up{job="assay-monitor", namespace="assay", instance="b"}
        values: 1+0x30
      - series: assay_outbox_age_seconds{job="assay-master", namespace="assay", instance="a"}
        values: 0+60x30
      - series: assay_outbox_age_seconds{job="assay-master", namespace="assay", instance="b"}
        values: 0+60x30
      - series: assay_deliveries_age_seconds{job="assay-master", namespace="assay", instance="a"}
        values: 0+60x30
      - series: assay_deliveries_age_seconds{job="assay-master", namespace="assay", instance="b"}
        values: 0+60x30
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 30m
        exp_samples:
          - {labels: '{alertname="AssayResultsNotRead"}', value: 1}
          - {labels: '{alertname="AssayAlertsNotSent"}', value: 1}
