package dev.assay.master.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.master.Api;
import dev.assay.master.ScriptedWorker;
import dev.assay.master.ShopFixture;
import dev.assay.master.rpc.Times;
import dev.assay.v1.Backfill;
import dev.assay.v1.CancelRunsRequest;
import dev.assay.v1.DataSource;
import dev.assay.v1.GetRunProgressRequest;
import dev.assay.v1.Lease;
import dev.assay.v1.ListBackfillsRequest;
import dev.assay.v1.Problem;
import dev.assay.v1.Result;
import dev.assay.v1.RetryRunRequest;
import dev.assay.v1.Run;
import dev.assay.v1.RunProgress;
import dev.assay.v1.TriggerRunRequest;
import io.grpc.Status;
import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import org.junit.jupiter.api.Test;

@QuarkusTest
class RunApiTest extends ShopFixture {
    @Test
    void aBackfillRunsAsOfEachIntervalsEndPagesNobodyAndCanBeCanceled() {
        addCheck(orders, "row_count > 0");
        List<Long> runIds = runs
                .triggerRun(TriggerRunRequest.newBuilder()
                        .setDatasetName(orders)
                        .setFromDate("2026-03-01")
                        .setToDate("2026-03-03")
                        .build())
                .getRunsList()
                .stream()
                .map(Run::getId)
                .toList();
        Lease first = worker.lease();
        assertThat(Times.instant(first.getJob().getRunChecks().getNow())).isEqualTo("2026-03-02T00:00:00Z");
        worker.finish(first, Result.State.FAIL, 0);
        assertThat(stored("result", "alert_tag")).containsExactly("SUPPRESSED");

        Backfill backfill =
                runs.listBackfills(ListBackfillsRequest.getDefaultInstance()).getBackfills(0);
        assertThat(backfill)
                .extracting(Backfill::getRunCount, Backfill::getFinishedRunCount)
                .containsExactly(3, 1);
        runs.cancelRuns(
                CancelRunsRequest.newBuilder().setBackfillId(backfill.getId()).build());
        assertThat(runs.getRunProgress(
                        GetRunProgressRequest.newBuilder().addAllRunIds(runIds).build()))
                .isEqualTo(RunProgress.newBuilder().setSuccess(1).setCanceled(2).build());
        assertThat(runs.listBackfills(ListBackfillsRequest.getDefaultInstance()).getBackfillsList())
                .isEmpty();
    }

    @Test
    void aCancelReachesTheWorkerAndARetryRunsWhatWasLeft() {
        addCheck(orders, "row_count > 0");
        addCheck(orders, "row_count > 1");
        long runId = trigger(orders, "").getId();
        Lease lease = worker.lease();
        worker.send(worker.about(lease)
                .addTaskOutcomes(
                        ScriptedWorker.outcome(lease.getJob().getRunChecks().getTasks(0), Result.State.PASS, 1)));

        assertThat(runs.cancelRuns(
                                CancelRunsRequest.newBuilder().addRunIds(runId).build())
                        .getCanceledTaskCount())
                .isOne();
        assertThat(worker.heartbeat(lease)).containsExactly(lease.getKey());
        long retryId = runs.retryRun(
                        RetryRunRequest.newBuilder().setRunId(runId).build())
                .getId();
        worker.finish(worker.lease(), Result.State.PASS, 2);
        assertThat(stored("task", "state")).containsExactly("SUCCESS", "CANCELED", "SUCCESS");
        Api.refused(
                Status.Code.FAILED_PRECONDITION,
                () -> runs.retryRun(
                        RetryRunRequest.newBuilder().setRunId(retryId).build()));
    }

    @Test
    void switchingASourceOffCancelsItsRunsAndRefusesNewOnes() {
        addCheck(orders, "row_count > 0");
        trigger(orders, "");
        updateSource(DataSource.newBuilder().setIsActive(false));
        assertThat(stored("task", "state")).containsExactly("CANCELED");
        assertThat(Api.refused(Status.Code.FAILED_PRECONDITION, () -> trigger(orders, "")))
                .extracting(Problem::getReason)
                .containsExactly(Problem.Reason.SOURCE_INACTIVE);
    }

    @Test
    void aBackfillOfTodayDoesNotRunAsOfTheFuture() {
        addCheck(orders, "row_count > 0");
        runs.triggerRun(TriggerRunRequest.newBuilder()
                .setDatasetName(orders)
                .setFromDate("2026-03-10")
                .setToDate("2026-03-10")
                .build());
        assertThat(Times.instant(worker.lease().getJob().getRunChecks().getNow()))
                .isEqualTo(NOON);
    }

    @Test
    void aDatasetWithoutChecksHasNothingToRun() {
        assertThat(Api.refused(Status.Code.FAILED_PRECONDITION, () -> trigger(orders, "")))
                .extracting(Problem::getReason)
                .containsExactly(Problem.Reason.NO_CHECKS);
    }
}
