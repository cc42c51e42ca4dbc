-- Runs on MariaDB 10.6+ and MySQL 8. Times are UTC. Names compare by their bytes, so Orders is not orders.
-- Lists are JSON arrays in text columns, since the two servers' JSON types read back differently.
-- Lists of history name the index that they use. One without a name is called after its first column.

CREATE TABLE data_source (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  name VARCHAR(64) NOT NULL,
  type VARCHAR(16) NOT NULL,
  engine VARCHAR(16) NOT NULL,
  host VARCHAR(255) NOT NULL,
  port INT NOT NULL,
  user_name VARCHAR(128) NOT NULL,
  sealed_password BLOB NOT NULL,
  tls VARCHAR(16) NOT NULL,
  ca_cert MEDIUMTEXT NOT NULL,
  max_concurrency INT NOT NULL,
  query_timeout_seconds BIGINT NOT NULL,
  catalog_name VARCHAR(128) NOT NULL,
  db_name VARCHAR(128) NOT NULL,
  include_db_list MEDIUMTEXT NOT NULL,
  exclude_db_list MEDIUMTEXT NOT NULL,
  is_active BOOLEAN NOT NULL,
  schedule_interval VARCHAR(255) NOT NULL,
  collect_samples BOOLEAN NOT NULL,
  next_scan_at DATETIME(6),
  last_scan_at DATETIME(6),
  last_scan_error TEXT NOT NULL,
  revision INT NOT NULL,
  created_at DATETIME(6) NOT NULL,
  updated_at DATETIME(6) NOT NULL,
  UNIQUE KEY (name),
  KEY (next_scan_at)
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Masters lock a source's row here while they count its leases, so its cap holds across masters.
CREATE TABLE source_gate (
  data_source_id BIGINT NOT NULL PRIMARY KEY,
  max_connections INT NOT NULL,
  FOREIGN KEY (data_source_id) REFERENCES data_source (id) ON DELETE CASCADE
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE dataset (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  data_source_id BIGINT NOT NULL,
  dataset_name VARCHAR(600) NOT NULL,
  db_name VARCHAR(128) NOT NULL,
  table_name VARCHAR(128) NOT NULL,
  is_view BOOLEAN NOT NULL,
  is_missing BOOLEAN NOT NULL,
  column_list MEDIUMTEXT NOT NULL,
  masked_columns MEDIUMTEXT NOT NULL,
  schedule_interval VARCHAR(255) NOT NULL,
  time_zone VARCHAR(64) NOT NULL,
  is_active BOOLEAN NOT NULL,
  -- The schedule's cursor: the interval that runs next. NULL while the dataset is switched off.
  next_interval_start DATETIME(6),
  next_run_at DATETIME(6),
  revision INT NOT NULL,
  UNIQUE KEY (dataset_name),
  KEY (next_run_at),
  FOREIGN KEY (data_source_id) REFERENCES data_source (id) ON DELETE CASCADE
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE dataset_profile (
  dataset_id BIGINT NOT NULL PRIMARY KEY,
  -- An assay.v1.Profile.
  profile MEDIUMBLOB NOT NULL,
  FOREIGN KEY (dataset_id) REFERENCES dataset (id) ON DELETE CASCADE
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE dataset_partition (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  dataset_id BIGINT NOT NULL,
  partition_name VARCHAR(64) NOT NULL,
  row_count BIGINT NOT NULL,
  processed_at DATETIME(6),
  last_updated_at DATETIME(6),
  is_processed BOOLEAN NOT NULL,
  state VARCHAR(16) NOT NULL,
  UNIQUE KEY (dataset_id, partition_name),
  KEY (partition_name),
  FOREIGN KEY (dataset_id) REFERENCES dataset (id) ON DELETE CASCADE
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE dataset_check (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  dataset_id BIGINT NOT NULL,
  check_name VARCHAR(255) NOT NULL,
  check_yml MEDIUMTEXT NOT NULL,
  weight INT NOT NULL,
  owner VARCHAR(128) NOT NULL,
  alert_list MEDIUMTEXT NOT NULL,
  dimension VARCHAR(24) NOT NULL,
  is_dimension_derived BOOLEAN NOT NULL,
  -- The other sources that a cross check reads.
  other_source_names TEXT NOT NULL,
  revision INT NOT NULL,
  updated_at DATETIME(6) NOT NULL,
  UNIQUE KEY (dataset_id, check_name),
  KEY (check_name),
  KEY (weight),
  KEY (dimension, weight),
  KEY (owner),
  FOREIGN KEY (dataset_id) REFERENCES dataset (id) ON DELETE CASCADE
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE check_revision (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  check_id BIGINT NOT NULL,
  revision INT NOT NULL,
  check_name VARCHAR(255) NOT NULL,
  check_yml MEDIUMTEXT NOT NULL,
  weight INT NOT NULL,
  owner VARCHAR(128) NOT NULL,
  alert_list MEDIUMTEXT NOT NULL,
  dimension VARCHAR(24) NOT NULL,
  other_source_names TEXT NOT NULL,
  author VARCHAR(128) NOT NULL,
  created_at DATETIME(6) NOT NULL,
  UNIQUE KEY (check_id, revision),
  FOREIGN KEY (check_id) REFERENCES dataset_check (id) ON DELETE CASCADE
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- The worst result of each check's newest execution_date, so that no page has to search the history.
CREATE TABLE check_status (
  check_id BIGINT NOT NULL PRIMARY KEY,
  dataset_id BIGINT NOT NULL,
  result_id BIGINT NOT NULL,
  state VARCHAR(16) NOT NULL,
  result_value DOUBLE,
  unit VARCHAR(24) NOT NULL,
  execution_date DATETIME(6) NOT NULL,
  run_at DATETIME(6) NOT NULL,
  KEY (dataset_id),
  KEY (state),
  FOREIGN KEY (check_id) REFERENCES dataset_check (id) ON DELETE CASCADE
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE check_template (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  name VARCHAR(128) NOT NULL,
  description TEXT NOT NULL,
  check_yml MEDIUMTEXT NOT NULL,
  parameters TEXT NOT NULL,
  author VARCHAR(128) NOT NULL,
  UNIQUE KEY (name)
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE run (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  dataset_id BIGINT NOT NULL,
  execution_date DATETIME(6) NOT NULL,
  interval_end DATETIME(6) NOT NULL,
  generation INT NOT NULL,
  trigger_kind VARCHAR(16) NOT NULL,
  -- The id of the backfill's first run.
  backfill_id BIGINT,
  created_at DATETIME(6) NOT NULL,
  -- The first lease's start. Later tries keep it, so that all tasks of a run agree on NOW.
  started_at DATETIME(6),
  UNIQUE KEY (dataset_id, execution_date, generation),
  KEY (backfill_id),
  FOREIGN KEY (dataset_id) REFERENCES dataset (id) ON DELETE CASCADE
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE task (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  run_id BIGINT NOT NULL,
  dataset_id BIGINT NOT NULL,
  check_id BIGINT NOT NULL,
  -- The check_revision that the run started with.
  check_revision INT NOT NULL,
  execution_date DATETIME(6) NOT NULL,
  weight INT NOT NULL,
  owner VARCHAR(128) NOT NULL,
  state VARCHAR(16) NOT NULL,
  retry_number INT NOT NULL,
  start_date DATETIME(6),
  end_date DATETIME(6),
  error TEXT NOT NULL,
  worker_name VARCHAR(128) NOT NULL,
  UNIQUE KEY (run_id, check_id),
  KEY (dataset_id, id),
  KEY (state, id),
  FOREIGN KEY (run_id) REFERENCES run (id) ON DELETE CASCADE,
  FOREIGN KEY (check_id) REFERENCES dataset_check (id) ON DELETE CASCADE
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- The queue. A row lives only until its job ends, so history never slows a claim.
CREATE TABLE job (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  kind VARCHAR(16) NOT NULL,
  -- NULL for a source that is not saved yet.
  data_source_id BIGINT,
  run_id BIGINT,
  -- An encrypted assay.v1.Job, for the jobs that a caller waits for.
  sealed_job MEDIUMBLOB,
  state VARCHAR(16) NOT NULL,
  -- The claim's order. It must come from an index, or a claim locks every row that it sorts.
  queue_rank BIGINT NOT NULL,
  -- Queued: not before. Leased: the deadline. Done: when the output is dropped. By the database's clock.
  due_at DATETIME(6) NOT NULL,
  fencing_token BIGINT NOT NULL,
  last_sequence INT NOT NULL,
  failed_tries INT NOT NULL,
  connections INT NOT NULL,
  worker_name VARCHAR(128) NOT NULL,
  -- An assay.v1.JobFailure.
  failure BLOB,
  KEY claim_order (state, queue_rank),
  KEY (state, due_at),
  KEY (data_source_id, state),
  UNIQUE KEY (run_id)
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE job_output (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  job_id BIGINT NOT NULL,
  -- Part of an assay.v1.JobOutput.
  output MEDIUMBLOB NOT NULL,
  FOREIGN KEY (job_id) REFERENCES job (id) ON DELETE CASCADE
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE worker (
  name VARCHAR(128) NOT NULL PRIMARY KEY,
  capacity INT NOT NULL,
  started_at DATETIME(6) NOT NULL,
  last_seen_at DATETIME(6) NOT NULL
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE result (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  task_id BIGINT NOT NULL,
  run_id BIGINT NOT NULL,
  dataset_id BIGINT NOT NULL,
  check_id BIGINT NOT NULL,
  execution_date DATETIME(6) NOT NULL,
  segment VARCHAR(255) NOT NULL,
  is_current BOOLEAN NOT NULL,
  weight INT NOT NULL,
  dimension VARCHAR(24) NOT NULL,
  owner VARCHAR(128) NOT NULL,
  check_attribute TEXT NOT NULL,
  alert_list MEDIUMTEXT NOT NULL,
  result_value DOUBLE,
  unit VARCHAR(24) NOT NULL,
  state VARCHAR(16) NOT NULL,
  reason TEXT NOT NULL,
  alert_tag VARCHAR(16) NOT NULL,
  -- True until a monitor has turned a pending result into incidents and deliveries.
  awaits_monitor BOOLEAN NOT NULL,
  created_at DATETIME(6) NOT NULL,
  KEY (task_id),
  KEY (run_id),
  KEY (check_id, execution_date),
  KEY (dataset_id, id),
  KEY by_check (check_id, id),
  KEY by_dataset_date (dataset_id, execution_date),
  KEY (state, id),
  KEY (awaits_monitor, id),
  FOREIGN KEY (check_id) REFERENCES dataset_check (id) ON DELETE CASCADE
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- A run's results share their statement, which can be long, so it is stored once.
CREATE TABLE run_statement (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  run_id BIGINT NOT NULL,
  sql_text MEDIUMTEXT NOT NULL,
  FOREIGN KEY (run_id) REFERENCES run (id) ON DELETE CASCADE
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE result_detail (
  result_id BIGINT NOT NULL PRIMARY KEY,
  statement_id BIGINT,
  -- An assay.v1.ResultDetail without its sql and check_yml.
  detail MEDIUMBLOB NOT NULL,
  FOREIGN KEY (result_id) REFERENCES result (id) ON DELETE CASCADE
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- Current results, summed by UTC day. The shard spreads concurrent checkpoints over several rows.
CREATE TABLE daily_score (
  day DATE NOT NULL,
  dimension VARCHAR(24) NOT NULL,
  shard INT NOT NULL,
  passed_weight BIGINT NOT NULL,
  total_weight BIGINT NOT NULL,
  PRIMARY KEY (day, dimension, shard)
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE incident (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  dataset_id BIGINT NOT NULL,
  check_id BIGINT NOT NULL,
  state VARCHAR(16) NOT NULL,
  last_result_id BIGINT NOT NULL,
  opened_at DATETIME(6) NOT NULL,
  resolved_at DATETIME(6),
  KEY (check_id, state),
  KEY (dataset_id, id),
  KEY (state, id),
  FOREIGN KEY (check_id) REFERENCES dataset_check (id) ON DELETE CASCADE
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE channel (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  name VARCHAR(64) NOT NULL,
  type VARCHAR(16) NOT NULL,
  sealed_url BLOB NOT NULL,
  sealed_secret BLOB,
  url_host VARCHAR(255) NOT NULL,
  recipients TEXT NOT NULL,
  last_sent_at DATETIME(6),
  last_error TEXT NOT NULL,
  revision INT NOT NULL,
  UNIQUE KEY (name)
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE audit_event (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  actor VARCHAR(128) NOT NULL,
  action VARCHAR(64) NOT NULL,
  target TEXT NOT NULL,
  detail TEXT NOT NULL,
  created_at DATETIME(6) NOT NULL,
  KEY (actor, id)
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
