-- One alert on its way to one destination: a channel's name or an email address.
CREATE TABLE delivery (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  destination VARCHAR(254) NOT NULL,
  kind VARCHAR(16) NOT NULL,
  -- All three are NULL for a channel's test. A failure of an older date has no incident.
  result_id BIGINT,
  check_id BIGINT,
  incident_id BIGINT,
  idempotency_key VARCHAR(36) NOT NULL,
  state VARCHAR(16) NOT NULL,
  attempts INT NOT NULL,
  failing_since DATETIME(6),
  last_error TEXT NOT NULL,
  created_at DATETIME(6) NOT NULL,
  finished_at DATETIME(6),
  KEY (state, destination, id),
  FOREIGN KEY (result_id) REFERENCES result (id) ON DELETE CASCADE
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- A destination's queue. One monitor at a time sends from it, so its alerts stay in order.
CREATE TABLE delivery_lane (
  destination VARCHAR(254) NOT NULL PRIMARY KEY,
  -- Not before: the end of a back-off, or of a wait for the rate limit.
  due_at DATETIME(6) NOT NULL,
  claimed_until DATETIME(6) NOT NULL,
  fencing_token BIGINT NOT NULL,
  failures_in_a_row INT NOT NULL
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- The latest sends under one rate limit. Two channels that name the same robot share a row.
CREATE TABLE send_window (
  limit_key VARCHAR(64) NOT NULL PRIMARY KEY,
  -- ISO 8601 times with spaces between them, newest first.
  send_times VARCHAR(4000) NOT NULL
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
