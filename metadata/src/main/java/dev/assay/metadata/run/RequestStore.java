package dev.assay.metadata.run;

import dev.assay.metadata.database.Bulk;
import dev.assay.metadata.database.Values;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** The replies to triggers that came with a request id. */
@ApplicationScoped
public class RequestStore {
    /** {@code reader} gets the hash of the request, and its reply. */
    public <T> Uni<Optional<T>> find(long accountId, String idHash, BiFunction<String, byte[], T> reader) {
        return Bulk.select(
                        "SELECT request_hash, reply FROM run_request WHERE account_id = " + accountId
                                + " AND id_hash = " + Values.once(idHash),
                        row -> reader.apply(row.nextText(), row.nextBytes()))
                .map(rows -> rows.stream().findFirst());
    }

    /** Fails with a duplicate key if the id is taken, after waiting for a transaction that is taking it. */
    public Uni<Void> add(long accountId, String idHash, String requestHash, byte[] reply, Instant now) {
        return Bulk.insert(
                "INSERT INTO run_request (account_id, id_hash, request_hash, reply, created_at)",
                List.of(Values.of(accountId, idHash, requestHash, reply, now)),
                "");
    }
}
