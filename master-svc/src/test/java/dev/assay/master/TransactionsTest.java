package dev.assay.master;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.assay.metadata.database.Sql;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Transactions;
import io.quarkus.test.junit.QuarkusTest;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Vertx;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuarkusTest
class TransactionsTest {
    private static final String SLOW = "SELECT CAST(SLEEP(600) AS SIGNED)";

    @Inject
    Api api;

    @Inject
    Transactions transactions;

    @Test
    void losingTheConnectionFailsTheTransactionAndNoLaterOne() {
        CompletableFuture<List<Long>> slow =
                transactions.run(() -> Sql.selectNative(Long.class, SLOW)).subscribeAsCompletionStage();
        String itsConnection =
                "SELECT id FROM information_schema.processlist WHERE db = DATABASE() AND info = '" + SLOW + "'";
        api.metadata()
                .execute("KILL "
                        + await().until(() -> api.metadata().column(itsConnection), ids -> !ids.isEmpty())
                                .get(0));

        await().atMost(Duration.ofSeconds(30)).until(slow::isDone);
        assertThat(slow).isCompletedExceptionally();
        assertThat(api.transaction(() -> Sql.selectNative(Long.class, "SELECT CAST(1 AS SIGNED)")))
                .containsExactly(1L);
    }

    @ParameterizedTest
    @CsvSource({"false,false", "false,true", "true,false", "true,true"})
    void losingTheConnectionBetweenTwoStepsFailsTheTransactionAtOnce(boolean isNoticedFirst, boolean isCommitNext) {
        CompletableFuture<Void> transaction = transactions
                .run(() -> Sql.selectNative(Long.class, "SELECT CAST(CONNECTION_ID() AS SIGNED)")
                        .call(ids -> kill(ids.get(0), isNoticedFirst))
                        .call(() ->
                                isCommitNext ? Steps.done() : Sql.selectNative(Long.class, "SELECT CAST(1 AS SIGNED)"))
                        .replaceWithVoid())
                .subscribeAsCompletionStage();

        await().atMost(Duration.ofSeconds(25)).until(transaction::isDone);
        assertThat(transaction).isCompletedExceptionally();
    }

    // Repeated, since the pool may hand out another connection, or notice the loss in time.
    @RepeatedTest(5)
    void transactionThatBeginsOnALostConnectionEndsAtOnce() {
        CompletableFuture<Void> next = transactions
                .run(() -> Sql.selectNative(Long.class, "SELECT CAST(CONNECTION_ID() AS SIGNED)"))
                .call(ids -> kill(ids.get(0), false))
                .chain(() -> transactions.run(Steps::done))
                .subscribeAsCompletionStage();

        await().atMost(Duration.ofSeconds(25)).until(next::isDone);
    }

    @Test
    void serverDropsASessionThatIsSilentForAMinute() {
        assertThat(api.transaction(() -> Sql.selectNative(Long.class, "SELECT CAST(@@wait_timeout AS SIGNED)")))
                .containsExactly(60L);
    }

    // On the event loop, the client cannot learn of the loss before it sends its next statement.
    private Uni<Void> kill(long connection, boolean offTheEventLoop) {
        Runnable kill = () -> {
            api.metadata().execute("KILL " + connection);
            await().until(() -> api.metadata()
                    .column("SELECT id FROM information_schema.processlist WHERE id = " + connection)
                    .isEmpty());
        };
        if (!offTheEventLoop) {
            kill.run();
            return Steps.done();
        }
        return Uni.createFrom()
                .completionStage(Vertx.currentContext()
                        .executeBlocking(Executors.<Void>callable(kill, null))
                        .toCompletionStage());
    }
}
