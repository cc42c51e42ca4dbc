ALTER TABLE account
  -- The limit outlives its sources: an editor whose last source is deleted can edit none.
  ADD COLUMN is_limited BOOLEAN NOT NULL DEFAULT FALSE,
  -- The SHA-256 of the provider's issuer and subject. NULL for a local account.
  ADD COLUMN external_id CHAR(64),
  ADD UNIQUE KEY (external_id);

CREATE TABLE account_source (
  account_id BIGINT NOT NULL,
  data_source_id BIGINT NOT NULL,
  PRIMARY KEY (account_id, data_source_id),
  FOREIGN KEY (account_id) REFERENCES account (id) ON DELETE CASCADE,
  FOREIGN KEY (data_source_id) REFERENCES data_source (id) ON DELETE CASCADE
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
