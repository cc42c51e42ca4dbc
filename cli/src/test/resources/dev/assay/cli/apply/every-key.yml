exact_names: true

data_sources:
  - name: lake
    type: datalake
    engine: trino
    host: trino.example.com
    port: 8443
    user: reader
    password: ${?SOURCE_LAKE_PASSWORD}
    password_is_token: true
    tls: verify
    ca_cert: |-
      first line
      second line
    catalog: iceberg
    db_name: 'no'
    include_db_list: ['1e3', 商店]
    exclude_db_list: ['null']
    schedule_interval: '@hourly'
    is_active: false
    max_concurrency: 8
    query_timeout: 1h30m
    worker_labels: [dmz]
    collect_samples: false

channels:
  - name: on-call
    type: dingtalk
    url: ${?CHANNEL_ON_CALL_URL}
    secret: ${?CHANNEL_ON_CALL_SECRET}
    to: [data@example.com]
    language: zh
    mentions:
      growth-team: '13800000000'
    at_most_once: true

alert_rules:
  - name: payments
    match:
      sources: [lake]
      datasets: [lake.shop.pay*]
      owners: [growth-team]
      dimensions: [accuracy]
      states: [fail, error]
      min_weight: 5
      max_weight: 9
    alert_list: [on-call]
    after_failures: 2
    group_by: [dataset]
    group_wait: 30s
    repeat_interval: 1d6h
    quiet_hours:
      start: '22:00'
      end: '08:00'
      time_zone: Asia/Shanghai
    escalation:
      after: 30m
      alert_list: [leads@example.com]
    template: '{{check_name}} costs ${price}'

daily_summary:
  alert_list: [on-call]
  time: '07:30'
  time_zone: Asia/Shanghai

templates:
  - name: positive
    description: No value is below zero
    check_yml: min({{column}}) >= 0
    parameters:
      - name: column
        kind: column

datasets:
  - name: lake.shop.orders
    schedule_interval: 0 6 * * *
    time_zone: Asia/Shanghai
    is_active: false
    allow_missing: true
    masked_columns: [email]
    holidays: ['2026-10-01']
    partitioning:
      column: day
      grain: day
      format: yyyyMMdd
      column_time_zone: UTC
      updated_at_column: loaded_at
      lookback: 7
      allowed_lateness: 2h
      empty_weekdays: [saturday]
      empty_dates: ['2026-10-01']
      reprocess_channel: on-call
    checks:
      - name: "rows\u00A0on $${ds}"
        check_yml: |
          row_count > 0:
            filter: day = '${ds}'
        weight: 5
        owner: growth-team
        alert_list: [on-call]
        dimension: timeliness
