-- Each source has its own line in the queue, so a claim never reads the jobs of one that is full. One index serves all
-- uses, and a heartbeat changes no index.
ALTER TABLE job
  DROP KEY claim_order,
  DROP KEY state,
  DROP KEY data_source_id,
  ADD KEY by_source (state, data_source_id, queue_rank),
  -- Leased: the pool of the worker that has it.
  ADD COLUMN pool INT NOT NULL DEFAULT 0,
  -- Queued: another source that it needs, and that was full when it last tried to start.
  ADD COLUMN blocked_by BIGINT NOT NULL DEFAULT 0;

-- The other sources to which a job's cross checks open a connection. It counts while the job is leased.
CREATE TABLE job_source (
  job_id BIGINT NOT NULL,
  data_source_id BIGINT NOT NULL,
  PRIMARY KEY (job_id, data_source_id),
  FOREIGN KEY (job_id) REFERENCES job (id) ON DELETE CASCADE
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

ALTER TABLE data_source ADD COLUMN worker_labels VARCHAR(1100) NOT NULL DEFAULT '[]';

ALTER TABLE worker
  ADD COLUMN labels VARCHAR(1100) NOT NULL DEFAULT '[]',
  -- Workers with the same labels are a pool. This is a hash of them.
  ADD COLUMN pool INT NOT NULL DEFAULT 0;
