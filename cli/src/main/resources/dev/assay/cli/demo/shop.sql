-- The demo's shop, for MariaDB and MySQL. CRC32 stands in for chance, so that every demo has the same faults.
CREATE TABLE digits (d INT NOT NULL);
INSERT INTO digits VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9);
CREATE TABLE numbers (n INT PRIMARY KEY) SELECT 1 + a.d + 10 * b.d + 100 * c.d AS n FROM digits a, digits b, digits c;

CREATE TABLE products (
  id INT PRIMARY KEY,
  sku VARCHAR(16) NOT NULL,
  name VARCHAR(80) NOT NULL,
  category VARCHAR(20) NOT NULL,
  price DECIMAL(10, 2) NOT NULL
);
INSERT INTO products
SELECT n, CONCAT('SKU-', LPAD(n, 4, '0')),
  CONCAT(ELT(1 + n % 5, 'Jasmine', 'Oolong', '龙井', '普洱', 'Assam'), ' ', ELT(1 + n % 4, 'tea', 'teapot', 'cup', 'gift box'), ' no. ', n),
  ELT(1 + n % 4, 'tea', 'teaware', 'cups', 'gifts'),
  9.90 + CRC32(CONCAT('price', n)) % 120
FROM numbers WHERE n <= 60;

CREATE TABLE customers (
  id INT PRIMARY KEY,
  email VARCHAR(120),
  phone VARCHAR(20),
  city VARCHAR(40) NOT NULL,
  tier VARCHAR(10) NOT NULL,
  created_at DATETIME NOT NULL
);
INSERT INTO customers
SELECT n, CONCAT('customer', n, '@example.com'), CONCAT('555-', LPAD(n, 4, '0')),
  ELT(1 + CRC32(CONCAT('city', n)) % 6, '上海', '北京', '深圳', 'Singapore', 'Berlin', 'São Paulo'),
  ELT(1 + CRC32(CONCAT('tier', n)) % 5, 'basic', 'basic', 'basic', 'silver', 'gold'),
  DATE(@today) - INTERVAL 100 DAY + INTERVAL (n * 143) MINUTE
FROM numbers;

CREATE TABLE orders (
  id INT PRIMARY KEY,
  order_no VARCHAR(20) NOT NULL,
  customer_id INT NOT NULL,
  product_id INT NOT NULL,
  email VARCHAR(120),
  quantity INT NOT NULL,
  amount DECIMAL(10, 2) NOT NULL,
  status VARCHAR(12) NOT NULL,
  order_date DATE NOT NULL,
  loaded_at DATETIME NOT NULL,
  KEY (order_date)
);
INSERT INTO orders
SELECT id, CONCAT('SO-', id), customer_id, 1 + CRC32(CONCAT('product', id)) % 60,
  CONCAT('customer', customer_id, '@example.com'), 1 + CRC32(CONCAT('quantity', id)) % 3, 0,
  ELT(1 + CRC32(CONCAT('status', id)) % 8, 'paid', 'paid', 'paid', 'shipped', 'shipped', 'delivered', 'delivered', 'canceled'),
  order_date, order_date + INTERVAL (n * 86000 DIV volume) SECOND
FROM (
  SELECT days.n * 1000 + numbers.n AS id, numbers.n, 1 + CRC32(CONCAT(days.n, 'customer', numbers.n)) % 690 AS customer_id,
    DATE(@today) - INTERVAL (@days + 1 - days.n) DAY AS order_date, 150 + days.n + CRC32(CONCAT('volume', days.n)) % 45 AS volume
  FROM numbers days, numbers WHERE days.n <= @days AND numbers.n <= 300
) slots WHERE n <= volume;
UPDATE orders JOIN products ON products.id = orders.product_id SET amount = price * quantity;

-- Fault: a load that stopped at breakfast, twelve days ago.
DELETE FROM orders WHERE order_date = DATE(@today) - INTERVAL 12 DAY AND HOUR(loaded_at) >= 7;

CREATE TABLE payments (
  id INT PRIMARY KEY,
  order_id INT NOT NULL,
  method VARCHAR(12) NOT NULL,
  amount DECIMAL(10, 2) NOT NULL,
  paid_at DATETIME NOT NULL,
  KEY (paid_at)
);
INSERT INTO payments
SELECT id, id, ELT(1 + CRC32(CONCAT('method', id)) % 4, 'wechat', 'wechat', 'alipay', 'card'), amount, loaded_at + INTERVAL 40 SECOND
FROM orders WHERE status <> 'canceled';

-- Fault: for the last three days, the checkout has been dropping email addresses.
UPDATE orders SET email = NULL WHERE order_date >= DATE(@today) - INTERVAL 3 DAY AND CRC32(CONCAT('email', id)) % 9 = 0;
-- Fault: refunds were booked as orders.
UPDATE orders SET amount = -amount WHERE order_date = DATE(@today) - INTERVAL 7 DAY AND id % 25 = 0;
-- Fault: a retried batch reused order numbers.
UPDATE orders SET order_no = CONCAT('SO-', id - 1) WHERE order_date = DATE(@today) - INTERVAL 20 DAY AND id % 10 = 0;
-- Fault: yesterday, orders came from customers who are not in the table.
UPDATE orders SET customer_id = 9000 + id % 1000 WHERE order_date = DATE(@today) - INTERVAL 1 DAY AND id % 40 = 0;
-- Fault: the payment feed has been silent since yesterday's afternoon.
DELETE FROM payments WHERE paid_at >= DATE(@today) - INTERVAL 9 HOUR;
-- Fault: a payment method that nobody announced.
UPDATE payments SET method = 'voucher' WHERE DATEDIFF(@today, paid_at) IN (16, 17) AND id % 12 = 0;
-- Fault: the sign-up form has stopped checking addresses.
UPDATE customers SET email = REPLACE(email, '@', ' at ') WHERE created_at >= DATE(@today) - INTERVAL 6 DAY AND id % 4 = 0;

DROP TABLE digits, numbers;
