package dev.assay.monitor;

import dev.assay.metadata.database.Sql;
import dev.assay.metadata.delivery.DeliveryQueue;
import dev.assay.metadata.delivery.Outgoing;
import dev.assay.metadata.result.ResultRow;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;

/** Queues deliveries directly, so that a test of sending does not depend on what the alert rules decide. */
public abstract class DeliveryFixture extends MonitorFixture {
    @Inject
    protected DeliveryQueue queue;

    @BeforeEach
    void emptyTheLog() {
        database.execute("DELETE FROM message");
    }

    protected void enqueue(List<Outgoing> deliveries) {
        inTransaction(() -> queue.add(deliveries, clock.instant())
                .chain(() -> Sql.execute("UPDATE result SET awaits_monitor = FALSE WHERE awaits_monitor")));
    }

    protected ResultRow tell(String destination, ResultRow result) {
        return tellAll(destination, List.of(result)).get(0);
    }

    protected List<ResultRow> tellAll(String destination, List<ResultRow> results) {
        enqueue(results.stream()
                .map(result -> Outgoing.failure(destination, result, null))
                .toList());
        return results;
    }

    protected void send() {
        sender.runOnce().await().atMost(PATIENCE);
    }

    protected void sendAfter(Duration wait) {
        clock.advance(wait);
        send();
    }

    protected List<String> outcomes() {
        return database.column("SELECT outcome FROM message ORDER BY id");
    }
}
