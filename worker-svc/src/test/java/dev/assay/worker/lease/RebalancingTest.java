package dev.assay.worker.lease;

import static dev.assay.worker.LeaseServer.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testkit.TestServer;
import dev.assay.v1.LeaseKey;
import dev.assay.v1.WorkRequest;
import dev.assay.worker.LeaseServer;
import dev.assay.worker.Shop;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A worker's planned move from one stream to the next. */
class RebalancingTest {
    private final LeaseServer master = new LeaseServer();
    private final Worker worker = Worker.start(
            new Master(master.address(), LeaseServer.TOKEN, Duration.ofMillis(100)), "moving", 3, Clock.systemUTC());

    @AfterEach
    void stop() {
        worker.stop(Duration.ZERO);
        master.close();
    }

    @Test
    void aLeaseThatCrossesTheGoodbyeIsKeptThroughLaterMovesAndEndsOnce() throws SQLException {
        try (Shop shop = new Shop(TestServer.POSTGRES);
                Connection lock = shop.database.connect();
                Statement statement = lock.createStatement()) {
            lock.setAutoCommit(false);
            statement.execute("LOCK TABLE orders");
            CompletableFuture<LeaseKey> crossed = new CompletableFuture<>();
            master.onGoodbye = () -> {
                if (!crossed.isDone()) {
                    master.heard.clear();
                    crossed.complete(master.leaseWithoutCredit(shop.run("row_count = 4")));
                }
            };
            await().until(crossed::isDone);
            await().until(() -> streams() >= 3);

            List<WorkRequest> heard = List.copyOf(master.heard);
            assertThat(heard)
                    .filteredOn(WorkRequest::hasCredits)
                    .extracting(WorkRequest::getCredits)
                    .containsOnly(2);
            assertThat(heard)
                    .filteredOn(WorkRequest::hasHeartbeat)
                    .extracting(request -> request.getHeartbeat().getLeasesList())
                    .containsOnly(List.of(crossed.join()));
            lock.rollback();
            assertThat(master.awaitEnd(crossed.join()).hasFinished()).isTrue();
            assertThat(master.attempts)
                    .filteredOn(report -> report.hasFinished())
                    .hasSize(1);
        }
    }

    @Test
    void aWorkerStaysReadyWhileItMovesAndNotOnceItFindsNoMaster() {
        await().until(worker::isReady);
        CompletableFuture<Boolean> wasReady = new CompletableFuture<>();
        master.onGoodbye = () -> wasReady.complete(worker.isReady());
        await().until(wasReady::isDone);
        assertThat(wasReady).isCompletedWithValue(true);

        master.close();

        await().until(() -> !worker.isReady());
    }

    private long streams() {
        return master.heard.stream().filter(WorkRequest::hasHello).count();
    }
}
