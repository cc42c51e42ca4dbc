ALTER TABLE dataset
  -- An assay.v1.Partitioning. NULL unless the dataset is partitioned.
  ADD COLUMN partitioning BLOB,
  -- Repeats that message's field, so that a channel's users can be found.
  ADD COLUMN reprocess_channel VARCHAR(64) NOT NULL DEFAULT '';

-- PartitionRow says what each column means.
ALTER TABLE dataset_partition
  ADD COLUMN execution_date DATETIME(6),
  ADD COLUMN digest VARCHAR(255),
  ADD COLUMN mark VARCHAR(255) NOT NULL DEFAULT '',
  ADD COLUMN is_doubtful BOOLEAN NOT NULL DEFAULT FALSE,
  ADD COLUMN checked_data VARCHAR(300),
  ADD COLUMN due_checks MEDIUMTEXT,
  ADD COLUMN run_id BIGINT NOT NULL DEFAULT 0,
  ADD COLUMN run_data VARCHAR(300),
  ADD COLUMN is_swept_during_run BOOLEAN NOT NULL DEFAULT FALSE,
  ADD COLUMN is_chased BOOLEAN NOT NULL DEFAULT FALSE,
  ADD COLUMN failed_runs INT NOT NULL DEFAULT 0,
  ADD COLUMN revision BIGINT NOT NULL DEFAULT 0,
  ADD KEY by_revision (dataset_id, revision);

CREATE TABLE sweep (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  dataset_id BIGINT NOT NULL,
  job_id BIGINT NOT NULL,
  state VARCHAR(16) NOT NULL,
  window_start DATETIME(6),
  started_at DATETIME(6),
  start_revision BIGINT NOT NULL,
  mark TEXT NOT NULL,
  -- An assay.v1.Sweep, once it has ended.
  report MEDIUMBLOB,
  KEY (dataset_id, id),
  KEY (job_id),
  FOREIGN KEY (dataset_id) REFERENCES dataset (id) ON DELETE CASCADE
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
