package dev.assay.metadata.account;

import dev.assay.metadata.database.Row;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** An API token or a sign-in. */
@Entity
@Table(name = "account_token")
public class TokenRow extends Row {
    public long accountId;
    public boolean isSignIn;
    public String name = "";
    public String secretHash = "";
    public Instant createdAt;
    public @Nullable Instant expiresAt;
}
