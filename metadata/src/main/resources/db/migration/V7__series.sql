ALTER TABLE result
  ADD COLUMN measured_value DOUBLE,
  ADD COLUMN expected_lower DOUBLE,
  ADD COLUMN expected_upper DOUBLE,
  ADD COLUMN is_expected BOOLEAN NOT NULL DEFAULT FALSE;

-- What change and anomaly checks read from their sources. A date's segments share a row, since they are written and
-- read together.
CREATE TABLE measurement (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  check_id BIGINT NOT NULL,
  -- A hash of what was measured, so that history outlives a new threshold but not a new metric.
  metric_key VARCHAR(64) NOT NULL,
  execution_date DATETIME(6) NOT NULL,
  task_id BIGINT NOT NULL,
  -- An assay.v1.History with one measurement in each series.
  segments MEDIUMBLOB NOT NULL,
  UNIQUE KEY (check_id, metric_key, execution_date),
  FOREIGN KEY (check_id) REFERENCES dataset_check (id) ON DELETE CASCADE
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE check_series (
  check_id BIGINT NOT NULL PRIMARY KEY,
  -- Grows with each change to the check's measurements, expected points or holidays.
  version BIGINT NOT NULL,
  -- The size of the last measurement, which bounds how many are read at once.
  date_bytes INT NOT NULL,
  -- The dates that a backfill has measured, and whose dependents have yet to be judged again.
  stale_from DATETIME(6),
  stale_to DATETIME(6),
  stale_since DATETIME(6),
  KEY (stale_since),
  FOREIGN KEY (check_id) REFERENCES dataset_check (id) ON DELETE CASCADE
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE expected_point (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  check_id BIGINT NOT NULL,
  execution_date DATETIME(6) NOT NULL,
  segment VARCHAR(255) NOT NULL,
  UNIQUE KEY (check_id, execution_date, segment),
  FOREIGN KEY (check_id) REFERENCES dataset_check (id) ON DELETE CASCADE
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE dataset_holidays (
  dataset_id BIGINT NOT NULL PRIMARY KEY,
  dates MEDIUMTEXT NOT NULL,
  FOREIGN KEY (dataset_id) REFERENCES dataset (id) ON DELETE CASCADE
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
