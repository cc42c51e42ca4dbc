package dev.assay.metadata.account;

import dev.assay.metadata.database.Row;
import dev.assay.v1.User;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Table;
import java.text.Normalizer;
import java.time.Instant;
import java.util.Locale;
import org.hibernate.annotations.DynamicUpdate;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;
import org.jspecify.annotations.Nullable;

/** A stored user. */
@Entity
@DynamicUpdate
@Table(name = "account")
public class AccountRow extends Row {
    public String name = "";
    public String nameKey = "";

    @Enumerated(EnumType.STRING)
    @JdbcTypeCode(SqlTypes.VARCHAR)
    public User.Role role;

    public String passwordHash = "";
    public Instant createdAt;
    public boolean isLimited;
    public @Nullable String externalId;

    public static AccountRow of(String name, User.Role role, String passwordHash, Instant now) {
        AccountRow account = new AccountRow();
        account.name = name;
        account.nameKey = keyOf(name);
        account.role = role;
        account.passwordHash = passwordHash;
        account.createdAt = now;
        return account;
    }

    /** What all spellings of one name share: letter case, full-width letters and outer spaces do not count. */
    public static String keyOf(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFKC).strip().toLowerCase(Locale.ROOT);
    }
}
