-- One row: what those who watch results must know.
CREATE TABLE result_feed (
  -- Random. It tells this installation's cursors from another's.
  id BIGINT NOT NULL PRIMARY KEY,
  -- No result with this id or a lower one is still to be committed.
  settled_id BIGINT NOT NULL,
  -- The highest id of a result that retention has deleted.
  removed_id BIGINT NOT NULL
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

INSERT INTO result_feed (id, settled_id, removed_id) VALUES (FLOOR(RAND() * 1000000000), 0, 0);

-- The reply to each trigger that came with a request id.
CREATE TABLE run_request (
  account_id BIGINT NOT NULL,
  -- SHA-256 of the request id, and of the whole request.
  id_hash CHAR(64) NOT NULL,
  request_hash CHAR(64) NOT NULL,
  reply MEDIUMBLOB NOT NULL,
  created_at DATETIME(6) NOT NULL,
  PRIMARY KEY (account_id, id_hash),
  KEY (created_at)
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- The runs that found no rows in a partition that should have some. The partition's own row knows only the present.
CREATE TABLE run_without_rows (
  run_id BIGINT NOT NULL PRIMARY KEY,
  FOREIGN KEY (run_id) REFERENCES run (id) ON DELETE CASCADE
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
