package dev.assay.metadata.account;

import dev.assay.metadata.database.Sql;
import dev.assay.metadata.database.Steps;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.Collection;
import java.util.List;

/** The sources to which editors are limited. */
@ApplicationScoped
public class AccountSources {
    /** In alphabetical order. */
    public Uni<List<String>> names(AccountRow account) {
        return account.isLimited
                ? Sql.selectNative(String.class, """
                        SELECT s.name FROM account_source a JOIN data_source s ON s.id = a.data_source_id
                        WHERE a.account_id = ?1 ORDER BY s.name""", account.id)
                : Uni.createFrom().item(List.of());
    }

    /** Names that no source has are left out. */
    public Uni<Void> replace(long accountId, Collection<String> names) {
        return Sql.execute("DELETE FROM account_source WHERE account_id = ?1", accountId)
                .call(() -> names.isEmpty()
                        ? Steps.done()
                        : Sql.execute(
                                "INSERT INTO account_source (account_id, data_source_id) SELECT ?1, id FROM data_source WHERE name IN (?2)",
                                accountId,
                                names))
                .replaceWithVoid();
    }
}
