package dev.assay.metadata.secret;

import dev.assay.metadata.database.Sql;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Transactions;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Encrypts under the current key whatever is still under an old one. */
@ApplicationScoped
public class KeyRotation {
    private static final int ROWS_PER_TRANSACTION = 200;

    private final Secrets secrets;
    private final Transactions transactions;

    public KeyRotation(Secrets secrets, Transactions transactions) {
        this.secrets = secrets;
        this.transactions = transactions;
    }

    /** How many secrets were encrypted again, and how many no known key opens. */
    public record Outcome(int resealed, int unreadable) {}

    /** Safe to repeat, and to run on several masters at once. */
    public Uni<Outcome> runOnce() {
        Progress progress = new Progress();
        // Found by name, so that no later migration can add a secret that rotation forgets.
        return transactions
                .run(() -> Sql.selectNative(String.class, """
                        SELECT CONCAT(table_name, '.', column_name) FROM information_schema.columns
                        WHERE table_schema = DATABASE() AND LEFT(column_name, 7) = 'sealed_'"""))
                .chain(columns -> Steps.forEach(columns, column -> rotate(column, progress)))
                .map(ignored -> new Outcome(progress.resealed, progress.unreadable));
    }

    private Uni<Void> rotate(String column, Progress progress) {
        String table = column.substring(0, column.indexOf('.'));
        AtomicLong lastId = new AtomicLong();
        return Steps.whileFull(
                ROWS_PER_TRANSACTION,
                () -> transactions
                        .run(() -> Sql.selectNative(
                                Long.class,
                                "SELECT id FROM " + table + " WHERE id > ?1 AND " + column
                                        + " IS NOT NULL ORDER BY id LIMIT " + ROWS_PER_TRANSACTION,
                                lastId.get()))
                        .call(ids -> Steps.forEach(
                                ids,
                                id -> transactions
                                        .run(() -> reseal(table, column, id))
                                        .invoke(count -> progress.resealed += count)
                                        .onFailure(WrongKeyException.class)
                                        .recoverWithItem(() -> progress.unreadable++)
                                        .invoke(() -> lastId.set(id))))
                        .map(List::size));
    }

    // In hex, since the two servers' binary types read back differently.
    private Uni<Integer> reseal(String table, String column, long id) {
        return Sql.selectNative(
                        String.class,
                        "SELECT HEX(" + column + ") FROM " + table + " WHERE id = ?1 AND LENGTH(" + column
                                + ") > 0 FOR UPDATE",
                        id)
                .chain(found -> found.stream()
                        .findFirst()
                        .flatMap(hex -> secrets.resealIfOld(HexFormat.of().parseHex(hex)))
                        .map(moved ->
                                Sql.execute("UPDATE " + table + " SET " + column + " = ?1 WHERE id = ?2", moved, id))
                        .orElseGet(() -> Uni.createFrom().item(0)));
    }

    private static final class Progress {
        int resealed;
        int unreadable;
    }
}
