package dev.assay.worker.lease;

import static dev.assay.worker.LeaseServer.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.assay.testkit.TestServer;
import dev.assay.v1.Job;
import dev.assay.v1.LeaseKey;
import dev.assay.v1.ReportRequest;
import dev.assay.v1.TaskOutcome;
import dev.assay.v1.WorkRequest;
import dev.assay.worker.LeaseServer;
import dev.assay.worker.Shop;
import io.grpc.Status;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The lease protocol, with real jobs under it. */
class WorkerTest {
    private static final Shop SHOP = new Shop(TestServer.POSTGRES);

    private final LeaseServer master = new LeaseServer();
    private final Worker worker = start(LeaseServer.TOKEN);

    @AfterAll
    static void closeShop() {
        SHOP.close();
    }

    @AfterEach
    void stop() {
        worker.stop(Duration.ZERO);
        master.close();
    }

    @Test
    void grantsItsCapacityAndOneMoreCreditForEachJobThatEnds() {
        master.execute(SHOP.run("row_count > 0"));

        await().until(() -> master.credits.get() == 3);
        assertThat(master.heard.get(0).getHello().getWorkerName()).isEqualTo("tested");
        assertThat(master.heard)
                .filteredOn(WorkRequest::hasCredits)
                .extracting(WorkRequest::getCredits)
                .containsExactly(3, 1);
    }

    @Test
    void aReportGoesOnTheStreamWithItsSqlOnceAndIsRepeatedAsACallIfItIsNotStored() {
        master.takesReports = true;
        master.close();
        master.start();
        master.verdict = report -> master.attempts.size() == 1 ? Status.UNAVAILABLE : Status.OK;

        ReportRequest report = master.execute(SHOP.run("row_count > 0", "row_count > 1"));

        assertThat(master.heard).filteredOn(WorkRequest::hasReports).hasSize(1);
        assertThat(master.attempts).containsExactly(report, report);
        assertThat(report.getStatementsList()).singleElement().asString().contains("SELECT");
        assertThat(report.getTaskOutcomesList()).hasSize(2).allSatisfy(outcome -> {
            assertThat(outcome.getStatementIndexesList()).containsExactly(0);
            assertThat(outcome.getResults(0).getDetail().getSql()).isEmpty();
        });
    }

    @Test
    void aJobOutlivesARestartOfTheMaster() throws SQLException {
        LeaseKey key;
        try (Connection lock = lockOrders()) {
            key = master.lease(SHOP.run("row_count = 4"));
            await().until(() -> isInHeartbeat(key));
            master.close();
            await().until(() -> !worker.isReady());
            master.heard.clear();
            master.start();

            await().until(() -> isInHeartbeat(key) && master.credits.get() > 0);
            assertThat(master.credits).hasValue(2);
            master.close();
            lock.rollback();
        }
        await().until(() -> !worker.isReady());
        master.start();

        assertThat(master.awaitEnd(key).getTaskOutcomes(0).getResults(0).getResultValue())
                .isEqualTo(4);
    }

    @Test
    void aSilentMasterIsLeftForANewStream() {
        await().until(worker::isReady);
        master.answersHeartbeats = false;

        await().until(() -> master.heard.stream().filter(WorkRequest::hasHello).count() == 2);
    }

    @Test
    void aReportIsRepeatedUnchangedUntilItIsAcknowledged() {
        master.verdict = report -> master.attempts.size() < 3 ? Status.INTERNAL : Status.OK;

        ReportRequest answer = master.execute(SHOP.run("row_count > 0"));

        assertThat(master.attempts).containsExactly(answer, answer, answer);
    }

    @Test
    void anAbortedReportStopsTheJob() {
        master.verdict = report -> {
            await().until(SHOP::isSlowCheckRunning);
            return Status.ABORTED;
        };

        master.lease(SHOP.run("row_count > 0", SHOP.slowCheck(600)));

        await().until(() -> master.credits.get() == 3 && !SHOP.isSlowCheckRunning());
        assertThat(master.attempts).hasSize(1);
    }

    @Test
    void aReportThatCanNeverBeAcceptedFailsItsJob() {
        master.verdict = report -> report.hasFailure() ? Status.OK : Status.INVALID_ARGUMENT;

        ReportRequest answer = master.execute(SHOP.run("row_count > 0"));

        assertThat(answer.getSequence()).isEqualTo(1);
        assertThat(answer.getFailure().getProblem().getMessage()).contains("refused");
    }

    @Test
    void aLargeAnswerComesInNumberedReportsUnderTheLimit() {
        String check = "row_count > 0:\n  filter: city <> '" + "长".repeat(10_000) + "'";

        LeaseKey key = master.lease(SHOP.run(Collections.nCopies(200, check).toArray(String[]::new)));

        assertThat(master.awaitEnd(key).getTaskOutcomesList())
                .extracting(TaskOutcome::getTaskId)
                .hasSize(200)
                .doesNotHaveDuplicates();
        List<Integer> sequences =
                master.attempts.stream().map(ReportRequest::getSequence).toList();
        assertThat(sequences)
                .hasSizeGreaterThan(5)
                .isEqualTo(IntStream.rangeClosed(1, sequences.size()).boxed().toList());
    }

    @Test
    void aJobThatBreaksEndsWithAFailure() {
        Job.Builder job = SHOP.run("row_count > 0");
        job.getRunChecksBuilder().getDatasetBuilder().setTimeZone("Nowhere/Atlantis");

        assertThat(master.execute(job).getFailure().getProblem().getMessage()).contains("ZoneRulesException");
    }

    @Test
    void stoppingFinishesRunningJobsAndHandsBackOneThatWasOnItsWay() throws SQLException {
        try (Connection lock = lockOrders()) {
            LeaseKey running = master.lease(SHOP.run("row_count > 0"));
            await().until(() -> isInHeartbeat(running));
            CompletableFuture<Void> stopped = CompletableFuture.runAsync(() -> worker.stop(Duration.ofMinutes(1)));
            await().until(() -> master.heard.stream().anyMatch(WorkRequest::hasDrain));

            assertThat(worker.isReady()).isFalse();
            assertThat(master.awaitEnd(master.leaseWithoutCredit(SHOP.run("row_count > 0")))
                            .hasReleased())
                    .isTrue();
            lock.rollback();
            stopped.join();
            assertThat(master.soFar(running).hasFinished()).isTrue();
            assertThat(master.credits).hasValue(0);
        }
    }

    @Test
    void pastTheGraceAJobIsReleasedWithWhatItHasSettled() {
        LeaseKey key = master.lease(SHOP.run("row_count > 0", SHOP.slowCheck(600)));
        await().until(() -> master.soFar(key).getTaskOutcomesCount() == 1 && SHOP.isSlowCheckRunning());

        worker.stop(Duration.ofMillis(10));

        assertThat(master.soFar(key).hasReleased()).isTrue();
        assertThat(master.soFar(key).getTaskOutcomesCount()).isEqualTo(1);
        assertThat(SHOP.isSlowCheckRunning()).isFalse();
    }

    @Test
    void aWorkerWithAWrongTokenKeepsTryingAndIsNeverReady() {
        Worker stranger = start("some-other-token");

        await().until(() -> master.refusedCalls.get() >= 3);
        assertThat(stranger.isReady()).isFalse();
        stranger.stop(Duration.ZERO);
    }

    @Test
    void aBadSettingNamesItsVariable() {
        for (String address : List.of("master", "ftp://master:8081", "master:0", "master:99999")) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> new Master(address, LeaseServer.TOKEN))
                    .withMessageStartingWith("ASSAY_SERVER");
        }
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Master(master.address(), ""))
                .withMessageStartingWith("ASSAY_WORKER_TOKEN");
    }

    @Test
    void triesComeWithinASecondAtFirstAndAreSpreadOut() {
        for (int failures = 0; failures <= 60; failures++) {
            assertThat(Backoff.after(failures, 1))
                    .isLessThanOrEqualTo(Duration.ofSeconds(1))
                    .isEqualTo(Backoff.after(failures, 0).multipliedBy(2));
        }
        assertThat(Backoff.after(Integer.MAX_VALUE, 1)).isEqualTo(Duration.ofSeconds(5));
    }

    private Worker start(String token) {
        return Worker.start(new Master(master.address(), token), "tested", 3, Clock.systemUTC());
    }

    private boolean isInHeartbeat(LeaseKey key) {
        return master.heard.stream()
                .anyMatch(request -> request.getHeartbeat().getLeasesList().contains(key));
    }

    /** Holds up every check until it is rolled back. */
    private static Connection lockOrders() throws SQLException {
        Connection connection = SHOP.database.connect();
        connection.setAutoCommit(false);
        try (Statement statement = connection.createStatement()) {
            statement.execute("LOCK TABLE orders");
        }
        return connection;
    }
}
