-- Another tool runs such a check and hands in its results, so it gets no task of a worker.
ALTER TABLE dataset_check ADD COLUMN is_external BOOLEAN NOT NULL DEFAULT FALSE;

-- Where the results of each test of a dbt project belong. A test that only dbt can run gets its check with its first result.
CREATE TABLE dbt_test (
  -- The SHA-256 of its unique_id, which has no limit of length.
  test_key CHAR(64) NOT NULL,
  dataset_id BIGINT NOT NULL,
  project VARCHAR(128) NOT NULL,
  check_name VARCHAR(255) NOT NULL,
  owner VARCHAR(128) NOT NULL,
  is_converted BOOLEAN NOT NULL,
  -- The project no longer has the test. The row stays until the check is pruned.
  is_stale BOOLEAN NOT NULL,
  -- The time of the last run of dbt that was loaded, and a digest of its verdict.
  loaded_run_at DATETIME(6),
  loaded_digest VARCHAR(64) NOT NULL DEFAULT '',
  PRIMARY KEY (test_key, dataset_id),
  KEY (project),
  FOREIGN KEY (dataset_id) REFERENCES dataset (id) ON DELETE CASCADE
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- What each project builds from a dataset. It is worked out at the import, so that an alert costs one read.
CREATE TABLE lineage (
  dataset_id BIGINT NOT NULL,
  project VARCHAR(128) NOT NULL,
  -- An assay.v1.Lineage, and its SHA-256.
  downstream MEDIUMBLOB NOT NULL,
  digest CHAR(64) NOT NULL,
  PRIMARY KEY (dataset_id, project),
  KEY (project),
  FOREIGN KEY (dataset_id) REFERENCES dataset (id) ON DELETE CASCADE
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
