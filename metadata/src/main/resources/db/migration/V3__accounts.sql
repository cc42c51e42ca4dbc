CREATE TABLE account (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  name VARCHAR(128) NOT NULL,
  -- The name in lower case, so that Alice and alice are one person.
  name_key VARCHAR(255) NOT NULL,
  role VARCHAR(16) NOT NULL,
  password_hash VARCHAR(255) NOT NULL,
  created_at DATETIME(6) NOT NULL,
  UNIQUE KEY (name_key),
  KEY (role)
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- API tokens and sign-ins. Only the SHA-256 of a secret is kept.
CREATE TABLE account_token (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  account_id BIGINT NOT NULL,
  is_sign_in BOOLEAN NOT NULL,
  name VARCHAR(128) NOT NULL,
  secret_hash CHAR(64) NOT NULL,
  created_at DATETIME(6) NOT NULL,
  expires_at DATETIME(6),
  UNIQUE KEY (secret_hash),
  FOREIGN KEY (account_id) REFERENCES account (id) ON DELETE CASCADE
) DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
