invalid_count(state) = 0:
  valid values: [new, 1.50, true, '007']
  filter: placed_on = '${ds:yyyyMMdd}'
