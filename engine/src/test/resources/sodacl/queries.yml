checks:
  - failed rows:
      fail query: |
        SELECT id
        FROM orders WHERE amount < 0
      warn: when > 0
  - buyers >= 1:
      buyers query: SELECT COUNT(DISTINCT user_id) FROM orders
  - group by:
      query: SELECT city, COUNT(*) AS n FROM users GROUP BY city
      fields: [city]
      checks:
        - n > 1:
            name: 每个城市
  - group evolution:
      query: SELECT DISTINCT city FROM users
      fail:
        when required group missing: [北京]
