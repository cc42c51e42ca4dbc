variables:
  floor: 10
  label: at least ${floor}
filter orders [day]:
  where: placed_on = '${ds - 1d}'
configurations for orders:
  missing values for email: ['', n/a]
  valid min for amount: 0
checks for orders [day]:
  - attributes:
      team: growth
  - row_count > ${floor}:
      name: ${label}
  - missing_percent(email):
      missing values: [unknown]
      warn: when > 1%
      fail: when not between [0 and 5)
  - invalid_count("Unit Price") = 0:
      valid format: decimal point
      invalid regex: '^0+$'
      samples limit: 5
  - percentile(amount, 0.95) < 900.5
  - duplicate_count(id, `group`) = 0
  - freshness(placed_at, data_interval_end) < 1d6h
  - margin between 1 and 2:
      margin expression: SUM(amount) / SUM(cost)
