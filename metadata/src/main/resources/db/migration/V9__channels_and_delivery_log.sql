ALTER TABLE channel
  ADD COLUMN language VARCHAR(24) NOT NULL DEFAULT 'LANGUAGE_UNSPECIFIED',
  ADD COLUMN mentions MEDIUMTEXT,
  ADD COLUMN at_most_once BOOLEAN NOT NULL DEFAULT FALSE,
  ADD COLUMN failing_since DATETIME(6);

ALTER TABLE delivery
  ADD COLUMN content MEDIUMBLOB,
  ADD COLUMN template TEXT,
  ADD COLUMN group_key VARCHAR(64) NOT NULL DEFAULT '',
  ADD COLUMN not_before DATETIME(6),
  ADD COLUMN language VARCHAR(24),
  ADD KEY delivery_by_destination (destination, id),
  ADD KEY delivery_by_incident (incident_id, destination),
  ADD KEY delivery_by_end (finished_at);

-- One attempt to send. The row is written before the attempt, so one that is cut short leaves a trace.
CREATE TABLE message (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  destination VARCHAR(254) NOT NULL,
  outcome VARCHAR(16) NOT NULL,
  error TEXT NOT NULL,
  delivery_count INT NOT NULL,
  started_at DATETIME(6) NOT NULL,
  ended_at DATETIME(6),
  KEY (destination, id),
  KEY (outcome, destination),
  KEY (started_at)
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- What each message covers.
CREATE TABLE message_delivery (
  message_id BIGINT NOT NULL,
  delivery_id BIGINT NOT NULL,
  PRIMARY KEY (message_id, delivery_id),
  KEY (delivery_id, message_id),
  FOREIGN KEY (message_id) REFERENCES message (id) ON DELETE CASCADE,
  FOREIGN KEY (delivery_id) REFERENCES delivery (id) ON DELETE CASCADE
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
