package dev.assay.master.dispatch;

import static dev.assay.master.ScriptedWorker.outcome;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.Empty;
import dev.assay.master.Api;
import dev.assay.master.ScriptedWorker;
import dev.assay.master.ShopFixture;
import dev.assay.master.rpc.Times;
import dev.assay.metadata.database.Transactions;
import dev.assay.v1.Check;
import dev.assay.v1.DataSource;
import dev.assay.v1.Dataset;
import dev.assay.v1.Hello;
import dev.assay.v1.Job;
import dev.assay.v1.Lease;
import dev.assay.v1.Problem;
import dev.assay.v1.ReportRequest;
import dev.assay.v1.Result;
import dev.assay.v1.TaskDefinition;
import dev.assay.v1.TriggerRunRequest;
import dev.assay.v1.UpdateCheckRequest;
import io.grpc.Status;
import io.quarkus.test.junit.QuarkusTest;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Inject;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class LeaseTest extends ShopFixture {
    @Inject
    LeaseReaper reaper;

    @Inject
    Transactions transactions;

    @Inject
    Claims claims;

    @Test
    void aLeaseCarriesThePasswordAndTheChecksAsTheyWereQueued() {
        Check check = addCheck(orders, "row_count > 0");
        trigger(orders, "2026-03-01");
        checks.updateCheck(UpdateCheckRequest.newBuilder()
                .setId(check.getId())
                .setCheck(Check.newBuilder().setCheckYml("row_count > 5"))
                .build());
        Job job = worker.lease().getJob();
        assertThat(job.getDataSource().getPassword()).isEqualTo(PASSWORD);
        assertThat(job.getRunChecks().getTasksList())
                .extracting(TaskDefinition::getCheckYml)
                .containsExactly("row_count > 0");
        assertThat(Times.instant(job.getRunChecks().getNow())).isEqualTo(NOON);
    }

    @Test
    void aRunThatIsLeasedAgainResumesAndItsFirstHolderIsFencedOff() {
        addCheck(orders, "row_count > 0");
        addCheck(orders, "row_count > 1");
        trigger(orders, "");
        Lease first = worker.lease();
        List<TaskDefinition> tasks = first.getJob().getRunChecks().getTasksList();
        worker.send(worker.about(first).addTaskOutcomes(outcome(tasks.get(0), Result.State.PASS, 1)));
        expireLeases();
        Lease second = worker.lease();

        assertThat(second.getJob().getRunChecks().getTasksList()).containsExactly(tasks.get(1));
        assertThat(worker.heartbeat(first, second)).containsExactly(first.getKey());
        Api.refused(Status.Code.ABORTED, () -> worker.finish(first, Result.State.FAIL, 666));
        worker.finish(second, Result.State.PASS, 2);
        assertThat(stored("result", "state, result_value")).containsExactly("PASS 1", "PASS 2");
        assertThat(stored("task", "state, retry_number")).containsExactly("SUCCESS 0", "SUCCESS 1");
        assertThat(jobCount("TRUE")).isZero();
    }

    @Test
    void aRepeatedReportChangesNothing() {
        Lease lease = leaseOneCheck();
        TaskDefinition task = lease.getJob().getRunChecks().getTasks(0);
        ReportRequest.Builder report = worker.about(lease).addTaskOutcomes(outcome(task, Result.State.FAIL, 3));
        worker.send(report);
        worker.send(report);
        worker.finish(lease, Result.State.PASS, 4);
        assertThat(stored("result", "state, alert_tag")).containsExactly("FAIL PENDING");
    }

    @Test
    void aHeartbeatOnAnotherStreamKeepsTheLease() {
        Lease lease = leaseOneCheck();
        makeOverdue();
        try (ScriptedWorker reconnected = new ScriptedWorker(api)) {
            assertThat(reconnected.heartbeat(lease)).isEmpty();
        }
        complete(reaper.runOnce());
        assertThat(stored("task", "state")).containsExactly("RUNNING");
    }

    @Test
    void aRunThatKeepsLosingItsWorkerEndsAsAnError() {
        leaseOneCheck();
        for (int tries = 1; tries < LeaseTerms.MAX_TRIES; tries++) {
            expireLeases();
            worker.lease();
        }
        expireLeases();
        assertThat(stored("result", "state, reason"))
                .singleElement()
                .asString()
                .startsWith("ERROR")
                .endsWith("(tried 4 times)");
        assertThat(stored("task", "state")).containsExactly("FAILED");
    }

    @Test
    void anUnreachableSourceIsTriedAgainLaterAndARefusedLoginIsNot() {
        worker.fail(leaseOneCheck(), Problem.Reason.SOURCE_UNREACHABLE, "no route");
        assertThat(stored("task", "state, retry_number, error")).containsExactly("QUEUED 1 no route");
        assertThat(jobCount("due_at > UTC_TIMESTAMP(6)")).isOne();
        makeOverdue();
        worker.fail(worker.lease(), Problem.Reason.SOURCE_LOGIN_REFUSED, "wrong password");
        assertThat(stored("result", "state, reason")).containsExactly("ERROR wrong password");
    }

    @Test
    void aJobThatIsLockedHoldsUpNoHeartbeatAndIsNotLost() throws SQLException {
        Lease lease = leaseOneCheck();
        try (Connection connection = api.metadata().connect();
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            statement.execute("SELECT id FROM job FOR UPDATE");
            assertThat(worker.heartbeat(lease)).isEmpty();
        }
    }

    @Test
    void workersGetOneLeasesTimeAfterTheDatabaseFailed() {
        leaseOneCheck();
        clock.set(NOON.minus(Duration.ofDays(1)));
        api.metadata().execute("RENAME TABLE job TO job_away");
        try {
            assertThatThrownBy(() -> complete(reaper.runOnce())).hasMessageContaining("job");
        } finally {
            api.metadata().execute("RENAME TABLE job_away TO job");
        }
        expireLeases();
        assertThat(stored("task", "state")).containsExactly("RUNNING");
        clock.advance(Duration.ofSeconds(30));
        expireLeases();
        assertThat(stored("task", "state")).containsExactly("QUEUED");
    }

    @Test
    void aQueryOnAnotherTableBringsThatTablesMasks() {
        updateOrders(Dataset.newBuilder().addMaskedColumns("email"));
        String customers = source + ".shop.customers";
        addCheck(customers, "row_count > 0");
        trigger(customers, "");
        addCheck(customers, "failed rows:\n  fail query: SELECT o.* FROM ORDERS o");
        trigger(customers, "");
        assertThat(Stream.generate(worker::lease)
                        .limit(2)
                        .map(lease -> List.copyOf(
                                lease.getJob().getRunChecks().getDataset().getMaskedColumnsList())))
                .containsExactly(List.of(), List.of("email"));
    }

    @Test
    void aReleasedTryDoesNotCount() {
        worker.send(worker.about(leaseOneCheck()).setReleased(Empty.getDefaultInstance()));
        worker.finish(worker.lease(), Result.State.PASS, 1);
        assertThat(stored("task", "state, retry_number")).containsExactly("SUCCESS 0");
    }

    @Test
    void aFullSourceWaitsWithoutHoldingUpAnother() {
        String otherOrders = addScannedSource() + ".shop.orders";
        updateSource(DataSource.newBuilder().setMaxConcurrency(1));
        addCheck(orders, "row_count > 0");
        addCheck(otherOrders, "row_count > 0");
        Stream.of("2026-03-01", "2026-03-02", "2026-03-03").forEach(date -> trigger(orders, date));
        trigger(otherOrders, "");
        worker.grant(3);
        Lease held = worker.next();

        assertThat(worker.next().getJob().getRunChecks().getDataset().getDatasetName())
                .isEqualTo(otherOrders);
        assertThat(stored("task", "state")).containsExactly("RUNNING", "QUEUED", "QUEUED");
        worker.finish(held, Result.State.PASS, 1);
        assertThat(worker.next().getJob().getDataSource().getMaxConcurrency()).isOne();
    }

    @Test
    void weightOrdersTheQueueAndBackfillsComeLast() {
        updateSource(DataSource.newBuilder().setMaxConcurrency(100));
        String customers = source + ".shop.customers";
        addCheck(orders, "row_count > 0");
        addCheck(Check.newBuilder()
                .setDatasetName(customers)
                .setCheckYml("row_count > 0")
                .setWeight(50));
        long backfill = runs.triggerRun(TriggerRunRequest.newBuilder()
                        .setDatasetName(customers)
                        .setFromDate("2026-03-01")
                        .setToDate("2026-03-01")
                        .build())
                .getRuns(0)
                .getId();
        clock.advance(Duration.ofHours(1));
        long light = trigger(orders, "").getId();
        long heavy = trigger(customers, "").getId();
        worker.grant(3);
        assertThat(Stream.generate(worker::next)
                        .limit(3)
                        .map(lease -> lease.getJob().getRunChecks().getRunId()))
                .containsExactly(heavy, light, backfill);
    }

    @Test
    void claimsThatRaceAsSeveralMastersWouldKeepToTheCap() {
        addCheck(orders, "row_count > 0");
        IntStream.rangeClosed(10, 21).forEach(day -> trigger(orders, "2026-02-" + day));
        WorkerStream taker =
                new WorkerStream(Hello.newBuilder().setWorkerName("racer").build(), response -> {});
        List<Fleet.Vacancies> vacancies = List.of(new Fleet.Vacancies(0, Set.of(), 100, List.of(taker, taker, taker)));

        complete(Uni.join()
                .all(IntStream.range(0, 6)
                        .mapToObj(master -> transactions.run(() -> claims.claim(vacancies)))
                        .toList())
                .andFailFast());
        complete(transactions.run(() -> claims.claim(vacancies)));

        assertThat(api.metadata().number("SELECT SUM(connections) FROM job WHERE state = 'LEASED'"))
                .isEqualTo(4);
    }

    private Lease leaseOneCheck() {
        addCheck(orders, "row_count > 0");
        trigger(orders, "");
        return worker.lease();
    }

    private void makeOverdue() {
        api.metadata().execute("UPDATE job SET due_at = UTC_TIMESTAMP(6) - INTERVAL 1 SECOND");
    }

    private void expireLeases() {
        makeOverdue();
        complete(reaper.runOnce());
    }
}
