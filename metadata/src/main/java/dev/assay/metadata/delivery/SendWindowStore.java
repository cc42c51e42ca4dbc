package dev.assay.metadata.delivery;

import static java.util.stream.Collectors.joining;

import dev.assay.metadata.database.Sql;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;

/** The times of the latest sends under each rate limit, which all monitors share. */
@ApplicationScoped
public class SendWindowStore {
    /** The sends, newest first. Other monitors wait for the window until this transaction ends. */
    public Uni<List<Instant>> lock(String limitKey) {
        return Sql.execute(
                        "INSERT INTO send_window (limit_key, send_times) VALUES (?1, '')"
                                + " ON DUPLICATE KEY UPDATE send_times = send_times",
                        limitKey)
                .chain(() -> Sql.selectNative(
                        String.class, "SELECT send_times FROM send_window WHERE limit_key = ?1", limitKey))
                .map(rows -> Arrays.stream(rows.get(0).split(" "))
                        .filter(time -> !time.isEmpty())
                        .map(Instant::parse)
                        .toList());
    }

    public Uni<Void> save(String limitKey, List<Instant> sentNewestFirst) {
        return Sql.execute(
                        "UPDATE send_window SET send_times = ?2 WHERE limit_key = ?1",
                        limitKey,
                        sentNewestFirst.stream().map(Instant::toString).collect(joining(" ")))
                .replaceWithVoid();
    }
}
