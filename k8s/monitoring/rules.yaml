# Alerts about Assay itself. Send them by a way that does not pass through Assay.
groups:
  - name: assay
    rules:
      - alert: AssayMasterDown
        expr: absent(up{job="assay-master"} == 1)
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No master answers, so no check is scheduled. Read the masters' logs.
      - alert: AssayMonitorDown
        expr: absent(up{job="assay-monitor"} == 1)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No monitor answers, so no alert is sent. Read the monitors' logs.
      - alert: AssayDatabaseUnreadable
        # The gauge is NaN then, and only NaN differs from itself.
        expr: count by (namespace, instance) (assay_queue_depth != assay_queue_depth)
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: A master cannot read the metadata database.
      - alert: AssayNoWorkers
        expr: sum by (namespace) (assay_worker_streams) == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No worker is connected, so no check runs. The workers' logs say why.
      - alert: AssayQueueSlow
        expr: max by (namespace) (assay_queue_age_seconds) > 900
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: A job has waited for over 15 minutes. Workers are too few, lack a label, or a source is at its max_concurrency.
      - alert: AssayLeasesExpiring
        expr: sum by (namespace) (increase(assay_lease_expiries_total[15m])) > 10
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Workers keep falling silent with jobs in hand. Look for pods that ran out of memory.
      - alert: AssayResultsNotRead
        expr: max by (namespace) (assay_outbox_age_seconds) > 300
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Results have waited for a monitor for over 5 minutes.
      - alert: AssayAlertsNotSent
        expr: max by (namespace) (assay_deliveries_age_seconds) > 900
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: An alert has been due for over 15 minutes. A channel is probably dead.
