package dev.assay.master;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.assay.metadata.database.Sql;
import dev.assay.metadata.database.Transactions;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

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
}
