package dev.assay.master.dispatch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.assay.master.Api;
import dev.assay.master.ScriptedWorker;
import dev.assay.master.ShopFixture;
import dev.assay.metadata.database.Bulk;
import dev.assay.metadata.database.Transactions;
import dev.assay.v1.DataSource;
import dev.assay.v1.DataSourceServiceGrpc;
import dev.assay.v1.Hello;
import dev.assay.v1.Job;
import dev.assay.v1.Lease;
import dev.assay.v1.Result;
import dev.assay.v1.TestConnectionRequest;
import dev.assay.v1.TestConnectionResponse;
import dev.assay.v1.TriggerRunRequest;
import io.grpc.Status;
import io.quarkus.test.junit.QuarkusTest;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class FairnessTest extends ShopFixture {
    @Inject
    Transactions transactions;

    @Inject
    Claims claims;

    @Test
    void aBackfillLeavesRoomUnderItsSourcesCapForAScheduledRun() {
        addCheck(orders, "row_count > 0");
        runs.triggerRun(TriggerRunRequest.newBuilder()
                .setDatasetName(orders)
                .setFromDate("2026-02-01")
                .setToDate("2026-02-28")
                .build());
        worker.grant(50);
        worker.next();
        worker.next();

        long urgent = trigger(orders, "").getId();

        assertThat(worker.next().getJob().getRunChecks().getRunId()).isEqualTo(urgent);
        assertThat(jobCount("state = 'LEASED'")).isEqualTo(3);
    }

    @Test
    void aClaimDoesNotReadTheQueueOfASourceThatIsFull() {
        String otherOrders = addScannedSource() + ".shop.orders";
        updateSource(DataSource.newBuilder().setMaxConcurrency(1));
        addCheck(orders, "row_count > 0");
        addCheck(otherOrders, "row_count > 0");
        trigger(orders, "");
        worker.lease();
        api.metadata().execute("""
                INSERT INTO job (kind, data_source_id, state, queue_rank, due_at, fencing_token, last_sequence,
                  failed_tries, connections, worker_name)
                WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < 100)
                SELECT 'SCAN', data_source_id, 'QUEUED', queue_rank - 1, '2000-01-01', 0, 0, 0, 0, '' FROM job, r a, r b""");
        trigger(otherOrders, "");
        WorkerStream taker = new WorkerStream(Hello.getDefaultInstance(), response -> {});
        List<Fleet.Vacancies> vacancies = List.of(new Fleet.Vacancies(0, Set.of(), 100, List.of(taker)));

        long read = transactions
                .run(() -> rowsRead()
                        .chain(before -> claims.claim(vacancies)
                                .invoke(claim -> assertThat(claim.grants()).hasSize(1))
                                .chain(FairnessTest::rowsRead)
                                .map(after -> after - before)))
                .await()
                .indefinitely();

        assertThat(read).as("rows read, with 10,000 in the full source's queue").isLessThan(3000);
    }

    @Test
    void aCrossCheckCountsAgainstItsOtherSourcesCapAndWaitsWithoutHoldingUpItsOwn() {
        String other = addScannedSource();
        String customers = other + ".shop.customers";
        updateSource(DataSource.newBuilder().setMaxConcurrency(1));
        addCheck(orders, "row_count > 0");
        addCheck(other + ".shop.orders", "row_count same as orders in " + source);
        addCheck(customers, "row_count > 0");
        trigger(orders, "2026-03-01");
        Lease own = worker.lease();
        long cross = trigger(other + ".shop.orders", "").getId();
        long behind = trigger(customers, "").getId();
        trigger(orders, "2026-03-02");

        worker.grant(5);
        Lease passing = worker.next();
        assertThat(passing.getJob().getRunChecks().getRunId()).isEqualTo(behind);
        worker.finish(passing, Result.State.PASS, 1);

        worker.finish(own, Result.State.PASS, 1);
        Lease crossing = worker.next();
        assertThat(crossing.getJob().getRunChecks().getRunId()).isEqualTo(cross);
        trigger(customers, "");
        assertThat(worker.next().getJob().getRunChecks().getDataset().getDatasetName())
                .isEqualTo(customers);
        assertThat(stored("task", "state")).containsExactly("SUCCESS", "QUEUED");

        worker.finish(crossing, Result.State.PASS, 1);
        assertThat(worker.next().getJob().getDataSource().getName()).isEqualTo(source);
    }

    @Test
    void everyKindOfJobThatCarriesALabelledSourcesPasswordGoesToAWorkerWithItsLabels() {
        String other = addScannedSource();
        DataSource saved = updateSource(DataSource.newBuilder()
                .addWorkerLabels(" DMZ ")
                .addWorkerLabels("cn")
                .setMaxConcurrency(20));
        assertThat(saved.getWorkerLabelsList()).containsExactly("cn", "dmz");
        addCheck(orders, "row_count > 0");
        addCheck(other + ".shop.orders", "row_count same as orders in " + source);
        addCheck(other + ".shop.customers", "row_count > 0");
        complete(scanScheduler.runOnce());
        trigger(orders, "");
        trigger(other + ".shop.orders", "");
        Future<TestConnectionResponse> test = api.admin(DataSourceServiceGrpc::newFutureStub)
                .testConnection(
                        TestConnectionRequest.newBuilder().setName(source).build());
        await().until(() -> jobCount("TRUE") == 4);
        long open = trigger(other + ".shop.customers", "").getId();

        try (ScriptedWorker partly = new ScriptedWorker(api, "dmz");
                ScriptedWorker inside = new ScriptedWorker(api, "cn", "dmz", "gpu")) {
            partly.grant(10);
            assertThat(partly.next().getJob().getRunChecks().getRunId()).isEqualTo(open);
            worker.grant(10);
            worker.heartbeat();
            assertThat(jobCount("state = 'LEASED'")).isOne();

            inside.grant(10);
            await().until(() -> {
                api.metadata().execute("UPDATE job SET due_at = '2000-01-01' WHERE state = 'QUEUED'");
                inside.grant(1);
                return jobCount("state = 'QUEUED'") == 0;
            });
            assertThat(Stream.generate(inside::next)
                            .limit(4)
                            .map(lease -> lease.getJob().getKindCase()))
                    .containsExactlyInAnyOrder(
                            Job.KindCase.SCAN_SOURCE,
                            Job.KindCase.RUN_CHECKS,
                            Job.KindCase.RUN_CHECKS,
                            Job.KindCase.TEST_CONNECTION);
        } finally {
            test.cancel(true);
        }
    }

    @Test
    void aLabelWithABlankInItIsRefused() {
        assertThat(Api.refused(
                        Status.Code.INVALID_ARGUMENT,
                        () -> updateSource(
                                DataSource.newBuilder().addWorkerLabels("ok").addWorkerLabels("not ok"))))
                .singleElement()
                .satisfies(problem -> assertThat(problem.getField()).endsWith("worker_labels[1]"));
    }

    private static Uni<Long> rowsRead() {
        return Bulk.select(
                        "SHOW SESSION STATUS WHERE Variable_name LIKE 'Handler_read%' OR Variable_name = 'Handler_icp_attempts'",
                        row -> {
                            row.nextText();
                            return Long.parseLong(row.nextText());
                        })
                .map(counts -> counts.stream().mapToLong(Long::longValue).sum());
    }
}
