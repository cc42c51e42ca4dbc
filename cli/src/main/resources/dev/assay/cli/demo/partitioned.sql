-- The demo's partitioned tables: parcel scans that arrive late, and sales that follow the week.
CREATE TABLE digits (d INT NOT NULL);
INSERT INTO digits VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9);
CREATE TABLE numbers (n INT PRIMARY KEY) SELECT 1 + a.d + 10 * b.d + 100 * c.d AS n FROM digits a, digits b, digits c;

CREATE TABLE parcel_scans (
  id INT PRIMARY KEY,
  parcel_no VARCHAR(20),
  depot VARCHAR(20),
  status VARCHAR(12) NOT NULL,
  weight_kg DECIMAL(6, 2) NOT NULL,
  scan_date DATE NOT NULL,
  scanned_at DATETIME NOT NULL,
  loaded_at DATETIME NOT NULL,
  KEY (scan_date),
  KEY (loaded_at)
);
-- One scanner in twelve is offline for up to three days.
INSERT INTO parcel_scans
SELECT id, IF(CRC32(CONCAT('label', id)) % 40 = 0, NULL, CONCAT('P-', id)),
  ELT(1 + CRC32(CONCAT('depot', id)) % 4, '上海', '深圳', 'Singapore', 'Berlin'),
  IF(CRC32(CONCAT('read', id)) % 14 = 0, 'failed', 'read'), CRC32(CONCAT('weight', id)) % 300 / 100,
  DATE(scanned_at), scanned_at,
  LEAST(DATE(@today) - INTERVAL 1 SECOND,
    scanned_at + INTERVAL (2 + CRC32(CONCAT('delay', id)) % IF(CRC32(CONCAT('offline', id)) % 12 = 0, 4300, 25)) MINUTE)
FROM (
  SELECT days.n * 1000 + numbers.n AS id, DATE(@today) - INTERVAL days.n DAY + INTERVAL (numbers.n * 340) SECOND AS scanned_at
  FROM numbers days, numbers WHERE days.n <= 14 AND numbers.n <= 210 + CRC32(CONCAT('scans', days.n)) % 40
) slots;
-- Fault: four days ago, the feed delivered nothing.
DELETE FROM parcel_scans WHERE scan_date = DATE(@today) - INTERVAL 4 DAY;

CREATE TABLE sales (
  sales_date DATE NOT NULL,
  region VARCHAR(10) NOT NULL,
  store INT NOT NULL,
  revenue DECIMAL(10, 2) NOT NULL,
  PRIMARY KEY (sales_date, store)
);
-- Weekends sell more, and the shop is growing.
INSERT INTO sales
SELECT sales_date, ELT(1 + store % 4, 'north', 'east', 'south', 'west'), store,
  (900 + 20 * store) * (1 - age * 0.002) * ELT(1 + WEEKDAY(sales_date), 0.95, 0.92, 0.97, 1, 1.12, 1.45, 1.35)
    * (0.85 + CONV(LEFT(SHA2(CONCAT(age, ' ', store), 256), 4), 16, 10) / 65535 * 0.3)
FROM (
  SELECT DATE(@today) - INTERVAL days.n DAY AS sales_date, days.n AS age, numbers.n AS store
  FROM numbers days, numbers WHERE days.n <= @sales_days AND numbers.n <= 16
) slots;
-- Fault: the tills were down for half a day, ten days ago.
UPDATE sales SET revenue = revenue * 0.6 WHERE sales_date = DATE(@today) - INTERVAL 10 DAY;
-- Fault: yesterday, hardly any sales came in from the south.
UPDATE sales SET revenue = revenue * 0.05 WHERE sales_date = DATE(@today) - INTERVAL 1 DAY AND region = 'south';

DROP TABLE digits, numbers;
