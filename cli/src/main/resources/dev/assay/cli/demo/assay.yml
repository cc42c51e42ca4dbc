# The demo's checks. Most look at the day of their run, so that the backfill shows when each fault began.
data_sources:
  - name: rds_demo
    type: rds
    engine: mysql
    host: 127.0.0.1
    port: ${DEMO_PORT}
    user: shop_reader
    password: ${DEMO_PASSWORD}
    tls: disabled
    db_name: shop

datasets:
  - name: rds_demo.shop.orders
    masked_columns: [email]
    checks:
      - name: a full day of orders
        check_yml: |
          row_count > 100:
            filter: order_date = '${ds}'
        weight: 8
        owner: data-platform
      - name: email is present
        check_yml: |
          missing_count(email) = 0:
            filter: order_date = '${ds}'
        weight: 5
        owner: growth-team
      - name: amounts are positive
        check_yml: |
          invalid_count(amount) = 0:
            valid min: 0.01
            filter: order_date = '${ds}'
        weight: 8
        owner: finance-team
      - name: order numbers are unique
        check_yml: |
          duplicate_count(order_no) = 0:
            filter: order_date = '${ds}'
        weight: 5
        owner: checkout-team
      - name: every order has a customer
        check_yml: |
          values in (customer_id) must exist in customers (id):
            filter: order_date = '${ds}'
        weight: 5
        owner: checkout-team
      - name: orders are fresh
        check_yml: |
          freshness(loaded_at, data_interval_end) < 2h:
            filter: order_date < '${ds}' + INTERVAL 1 DAY
        weight: 3
        owner: data-platform

  - name: rds_demo.shop.payments
    checks:
      - name: payments are fresh
        check_yml: |
          freshness(paid_at, data_interval_end) < 3h:
            filter: paid_at < '${ds}' + INTERVAL 1 DAY
        weight: 10
        owner: finance-team
      - name: payment methods are known
        check_yml: |
          invalid_count(method) = 0:
            valid values: [wechat, alipay, card]
            filter: paid_at >= '${ds}' AND paid_at < '${ds}' + INTERVAL 1 DAY
        weight: 3
        owner: finance-team
      - name: every payment has an order
        check_yml: |
          values in (order_id) must exist in orders (id):
            filter: paid_at >= '${ds}' AND paid_at < '${ds}' + INTERVAL 1 DAY
        weight: 8
        owner: finance-team

  - name: rds_demo.shop.customers
    masked_columns: [email, phone]
    checks:
      - name: addresses are well formed
        check_yml: |
          invalid_percent(email):
            valid format: email
            warn: when > 0.5%
            fail: when > 5%
            filter: created_at < '${ds}' + INTERVAL 1 DAY
        weight: 3
        owner: growth-team
      - name: phone is present
        check_yml: |
          missing_count(phone) = 0:
            filter: created_at < '${ds}' + INTERVAL 1 DAY
        weight: 1
        owner: growth-team

  - name: rds_demo.shop.products
    checks:
      - name: SKUs are unique
        check_yml: duplicate_count(sku) = 0
        weight: 5
        owner: catalog-team
      - name: prices are plausible
        check_yml: max(price) between 10 and 500
        weight: 2
        owner: catalog-team

  - name: rds_demo.shop.parcel_scans
    partitioning:
      column: scan_date
      updated_at_column: loaded_at
      allowed_lateness: 2h
    checks:
      - name: depot is present
        check_yml: missing_count(depot) = 0
        weight: 5
        owner: logistics-team
      - name: scans arrive on time
        check_yml: late_percent(scanned_at, loaded_at) < 15
        weight: 3
        owner: logistics-team
      - name: scans that reach the report
        check_yml: |
          filter interceptor:
            filters:
              - parcel_is_labelled: parcel_no IS NOT NULL
              - status_is_not_failed:
                  condition: status <> 'failed'
                  fail: when > 20%
              - weight_is_plausible: weight_kg >= 0.1
        weight: 2
        owner: logistics-team

  - name: rds_demo.shop.sales
    partitioning:
      column: sales_date
    checks:
      - name: revenue is as usual
        check_yml: anomaly detection for sum(revenue)
        weight: 8
        owner: finance-team
      - name: revenue by region, week on week
        check_yml: |
          group by:
            query: SELECT region, SUM(revenue) AS revenue FROM sales GROUP BY region
            fields: [region]
            checks:
              - change same day last week percent for revenue > -25:
                  name: Revenue
        weight: 5
        owner: finance-team
