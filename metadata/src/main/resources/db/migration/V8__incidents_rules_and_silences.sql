-- An incident of a source or of the queue has no check, and may have no dataset. Its source and dataset are no foreign
-- keys: a monitor that holds a check would then wait for a checkpoint that holds the dataset and waits for the check.
ALTER TABLE incident
  MODIFY dataset_id BIGINT,
  MODIFY check_id BIGINT,
  ADD COLUMN kind VARCHAR(24) NOT NULL DEFAULT 'CHECK',
  ADD COLUMN data_source_id BIGINT,
  ADD COLUMN execution_date DATETIME(6),
  ADD COLUMN severity VARCHAR(24) NOT NULL DEFAULT 'FAIL',
  ADD COLUMN failure_count INT NOT NULL DEFAULT 1,
  ADD COLUMN worsenings INT NOT NULL DEFAULT 0,
  ADD COLUMN failed_segments MEDIUMTEXT NOT NULL DEFAULT ('[]'),
  ADD COLUMN reason VARCHAR(500) NOT NULL DEFAULT '',
  ADD COLUMN assignee VARCHAR(128) NOT NULL DEFAULT '',
  ADD COLUMN resolved_by VARCHAR(128) NOT NULL DEFAULT '',
  ADD COLUMN silenced_until DATETIME(6),
  -- When a monitor must look again, for a repeat, an escalation or the end of a silence.
  ADD COLUMN review_at DATETIME(6),
  ADD KEY incident_by_review (review_at),
  ADD KEY incident_by_end (resolved_at),
  ADD KEY incident_by_kind (kind, resolved_at),
  ADD KEY incident_by_assignee (assignee, id);

UPDATE incident i JOIN dataset d ON d.id = i.dataset_id LEFT JOIN result r ON r.id = i.last_result_id
SET i.data_source_id = d.data_source_id,
  i.execution_date = r.execution_date,
  i.severity = IF(r.state IN ('WARN', 'ERROR'), r.state, 'FAIL');

CREATE TABLE incident_event (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  incident_id BIGINT NOT NULL,
  kind VARCHAR(16) NOT NULL,
  actor VARCHAR(128) NOT NULL,
  text TEXT NOT NULL,
  result_id BIGINT NOT NULL,
  created_at DATETIME(6) NOT NULL,
  FOREIGN KEY (incident_id) REFERENCES incident (id) ON DELETE CASCADE
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

INSERT INTO incident_event (incident_id, kind, actor, text, result_id, created_at)
SELECT id, 'OPENED', '', '', 0, opened_at FROM incident;

INSERT INTO incident_event (incident_id, kind, actor, text, result_id, created_at)
SELECT id, 'RECOVERED', '', '', last_result_id, resolved_at FROM incident WHERE resolved_at IS NOT NULL;

-- A destination that has been told of an incident.
CREATE TABLE incident_listener (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  incident_id BIGINT NOT NULL,
  destination VARCHAR(254) NOT NULL,
  rule_id BIGINT NOT NULL,
  result_id BIGINT NOT NULL,
  worsenings INT NOT NULL,
  is_escalated BOOLEAN NOT NULL,
  first_told_at DATETIME(6) NOT NULL,
  last_told_at DATETIME(6) NOT NULL,
  UNIQUE KEY (incident_id, destination),
  FOREIGN KEY (incident_id) REFERENCES incident (id) ON DELETE CASCADE
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

INSERT INTO incident_listener (incident_id, destination, rule_id, result_id, worsenings, is_escalated, first_told_at, last_told_at)
SELECT i.id, d.destination, 0, MAX(d.result_id), 0, FALSE, MIN(d.created_at), MAX(d.created_at)
FROM delivery d JOIN incident i ON i.id = d.incident_id
WHERE i.state <> 'RESOLVED'
GROUP BY i.id, d.destination;

-- The checks that an incident without a check of its own holds up.
CREATE TABLE incident_check (
  incident_id BIGINT NOT NULL,
  check_id BIGINT NOT NULL,
  PRIMARY KEY (incident_id, check_id),
  FOREIGN KEY (incident_id) REFERENCES incident (id) ON DELETE CASCADE
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- A result that is told within another's alert, and so has its alert_tag.
CREATE TABLE result_follower (
  result_id BIGINT NOT NULL PRIMARY KEY,
  lead_result_id BIGINT NOT NULL,
  KEY (lead_result_id),
  FOREIGN KEY (result_id) REFERENCES result (id) ON DELETE CASCADE
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- A run that gave up on its source. Its results with this reason say nothing of their checks.
CREATE TABLE unreachable_run (
  run_id BIGINT NOT NULL PRIMARY KEY,
  reason TEXT NOT NULL,
  FOREIGN KEY (run_id) REFERENCES run (id) ON DELETE CASCADE
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE alert_rule (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  name VARCHAR(128) NOT NULL,
  -- An assay.v1.AlertRule without its id and etag.
  settings MEDIUMBLOB NOT NULL,
  revision INT NOT NULL,
  UNIQUE KEY (name)
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE daily_summary (
  id BIGINT NOT NULL PRIMARY KEY,
  -- An assay.v1.DailySummary.
  settings BLOB NOT NULL,
  -- NULL while it is turned off.
  due_at DATETIME(6)
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

INSERT INTO daily_summary (id, settings) VALUES (1, '');

CREATE TABLE silence (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  -- NULL, and an empty owner, match any.
  data_source_id BIGINT,
  dataset_id BIGINT,
  check_id BIGINT,
  owner VARCHAR(128) NOT NULL,
  reason TEXT NOT NULL,
  author VARCHAR(128) NOT NULL,
  starts_at DATETIME(6) NOT NULL,
  ends_at DATETIME(6) NOT NULL,
  KEY (ends_at),
  FOREIGN KEY (data_source_id) REFERENCES data_source (id) ON DELETE CASCADE,
  FOREIGN KEY (dataset_id) REFERENCES dataset (id) ON DELETE CASCADE,
  FOREIGN KEY (check_id) REFERENCES dataset_check (id) ON DELETE CASCADE
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- The latest message of the alerts that share a destination and a group, and the storm that it is part of.
CREATE TABLE alert_group (
  digest VARCHAR(36) NOT NULL PRIMARY KEY,
  storm_began_at DATETIME(6) NOT NULL,
  last_alert_at DATETIME(6) NOT NULL,
  send_at DATETIME(6) NOT NULL,
  size INT NOT NULL
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Monitors lock the one row to open or end an incident that has no check whose row they could lock.
CREATE TABLE system_incident_gate (
  id INT NOT NULL PRIMARY KEY
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

INSERT INTO system_incident_gate (id) VALUES (1);
