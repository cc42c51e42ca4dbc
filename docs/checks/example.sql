-- The tables of the examples in this folder. On MySQL, the type TIMESTAMP is DATETIME. Trino has no PRIMARY KEY.
CREATE TABLE customers (id INTEGER PRIMARY KEY, email VARCHAR(80), city VARCHAR(40), age INTEGER, discount VARCHAR(10));
INSERT INTO customers VALUES
  (1, 'ann@example.com', 'Berlin', 34, '10%'),
  (2, 'bo@example.org', '北京', 28, '5%'),
  (3, NULL, 'Berlin', NULL, NULL),
  (4, 'n/a', 'Lima', -1, 'none'),
  (5, 'ann@example.com', '北京', 52, '15%');

CREATE TABLE orders (
  id INTEGER PRIMARY KEY, customer_id INTEGER, status VARCHAR(10),
  amount DECIMAL(10, 2), refund DECIMAL(10, 2), placed_on DATE, created_at TIMESTAMP);
INSERT INTO orders VALUES
  (1, 1, 'paid', 120.00, 0, DATE '2026-02-28', TIMESTAMP '2026-02-28 09:00:00'),
  (2, 1, 'paid', 80.00, 10, DATE '2026-03-01', TIMESTAMP '2026-03-01 10:00:00'),
  (3, 2, 'new', 15.50, 20, DATE '2026-03-01', TIMESTAMP '2026-03-01 18:30:00'),
  (4, 9, 'paid', 300.00, 0, DATE '2026-03-01', TIMESTAMP '2026-03-01 22:30:00'),
  (5, NULL, 'lost', 4.50, 0, DATE '2026-02-27', TIMESTAMP '2026-02-27 12:00:00');

CREATE TABLE orders_copy (id INTEGER PRIMARY KEY, total DECIMAL(10, 2));
INSERT INTO orders_copy VALUES (1, 120.00), (2, 80.00), (3, 15.50), (4, 300.00), (5, 4.00);

CREATE TABLE blocked (customer_id INTEGER);
INSERT INTO blocked VALUES (2);

CREATE TABLE clicks (id INTEGER PRIMARY KEY, clicked_at TIMESTAMP, loaded_at TIMESTAMP);
INSERT INTO clicks VALUES
  (1, TIMESTAMP '2026-03-01 09:00:00', TIMESTAMP '2026-03-01 09:05:00'),
  (2, TIMESTAMP '2026-03-01 10:00:00', TIMESTAMP '2026-03-01 10:30:00'),
  (3, TIMESTAMP '2026-03-01 11:00:00', TIMESTAMP '2026-03-01 13:00:00'),
  (4, TIMESTAMP '2026-02-27 12:00:00', TIMESTAMP '2026-03-01 12:00:00'),
  (5, NULL, TIMESTAMP '2026-03-01 14:00:00');
