package dev.assay.master.run;

import static com.google.common.util.concurrent.Futures.getUnchecked;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Duration;
import com.google.protobuf.Empty;
import dev.assay.master.Api;
import dev.assay.master.ScriptedWorker;
import dev.assay.master.ShopFixture;
import dev.assay.v1.CancelRunsRequest;
import dev.assay.v1.CheckJob;
import dev.assay.v1.Dataset;
import dev.assay.v1.DeleteCheckRequest;
import dev.assay.v1.Fingerprint;
import dev.assay.v1.Lease;
import dev.assay.v1.Partitioning;
import dev.assay.v1.ReportRequest;
import dev.assay.v1.Result;
import dev.assay.v1.RunGateRequest;
import dev.assay.v1.RunGateResponse;
import dev.assay.v1.RunGateResponse.Verdict;
import dev.assay.v1.RunServiceGrpc;
import io.grpc.Status;
import io.quarkus.test.junit.QuarkusTest;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuarkusTest
class GateTest extends ShopFixture {
    private RunGateRequest.Builder request;
    private long secondCheck;

    @BeforeEach
    void prepare() {
        addCheck(orders, "missing_count(id) = 0");
        secondCheck = addCheck(orders, "missing_count(email) = 0").getId();
        request = RunGateRequest.newBuilder()
                .setDatasetName(orders)
                .setDate("2026-03-07")
                .setRequestId(Api.unique("load"));
    }

    @ParameterizedTest
    @CsvSource({
        "PASS,SKIPPED,PASS",
        "SKIPPED,SKIPPED,NOTHING_JUDGED",
        "PASS,WARN,WARN",
        "WARN,FAIL,FAIL",
        "PASS,ERROR,ERROR"
    })
    void theCallWaitsForTheWorstResult(Result.State first, Result.State second, Verdict expected) {
        Future<RunGateResponse> reply = api.admin(RunServiceGrpc::newFutureStub)
                .runGate(request.clearRequestId().build());
        Lease lease = worker.lease();
        CheckJob job = lease.getJob().getRunChecks();
        worker.send(worker.about(lease).addTaskOutcomes(ScriptedWorker.outcome(job.getTasks(0), first, 0)));
        worker.send(worker.about(lease)
                .addTaskOutcomes(ScriptedWorker.outcome(job.getTasks(1), second, 0))
                .setFinished(Empty.getDefaultInstance()));

        assertThat(getUnchecked(reply).getVerdict()).isEqualTo(expected);
        assertThat(getUnchecked(reply).getResultsList()).map(Result::getState).containsExactly(second, first);
    }

    @Test
    void aRepeatWaitsForTheSameRunAndKeepsItsVerdictWhenTheDateIsRunAgain() {
        RunGateResponse late = runs.runGate(
                request.setTimeout(Duration.newBuilder().setNanos(100_000_000)).build());
        assertThat(late.getVerdict()).isEqualTo(Verdict.TIMED_OUT);
        worker.finish(worker.lease(), Result.State.FAIL, 3);
        trigger(orders, "2026-03-07");
        worker.finish(worker.lease(), Result.State.PASS, 0);

        RunGateResponse again = runs.runGate(request.clearTimeout().build());

        assertThat(again.getRunsList()).isEqualTo(late.getRunsList());
        assertThat(again.getVerdict()).isEqualTo(Verdict.FAIL);
        assertThat(again.getReason()).isEqualTo("2 fail");
    }

    @Test
    void aRunThatHasPassedOnlyInPartDoesNotPass() {
        long runId = now().getRuns(0).getId();
        Lease lease = worker.lease();
        worker.send(worker.about(lease)
                .addTaskOutcomes(
                        ScriptedWorker.outcome(lease.getJob().getRunChecks().getTasks(0), Result.State.PASS, 0)));
        assertThat(now().getVerdict()).isEqualTo(Verdict.TIMED_OUT);

        runs.cancelRuns(CancelRunsRequest.newBuilder().addRunIds(runId).build());
        assertThat(now().getVerdict()).isEqualTo(Verdict.CANCELED);

        checks.deleteCheck(DeleteCheckRequest.newBuilder().setId(secondCheck).build());
        assertThat(now().getVerdict()).isEqualTo(Verdict.CANCELED);
    }

    @Test
    void aPartitionWithoutRowsFailsEvenAfterTheyHaveArrived() {
        partition(Partitioning.newBuilder());
        now();
        passPartition(0);
        String firstId = request.getRequestId();
        request.setRequestId(Api.unique("reload"));
        now();
        passPartition(5);

        assertThat(now().getVerdict()).isEqualTo(Verdict.PASS);
        request.setRequestId(firstId);
        assertThat(now().getVerdict()).isEqualTo(Verdict.FAIL);
        assertThat(now().getReason()).contains("2026-03-07T00:00:00Z has no rows");
    }

    @Test
    void aPartitionThatMayBeEmptyIsLeftToItsChecks() {
        partition(Partitioning.newBuilder().addEmptyWeekdays(Partitioning.Weekday.SATURDAY));
        now();
        passPartition(0);

        assertThat(now().getVerdict()).isEqualTo(Verdict.PASS);
    }

    @Test
    void aDayMeansAllItsHourlyPartitions() {
        partition(Partitioning.newBuilder().setGrain(Partitioning.Grain.HOUR));

        assertThat(now().getRunsList()).hasSize(24);
        passPartition(5);
        assertThat(now().getReason()).startsWith("46 of 48 tasks");
        request.setDate("2026-03-07T08:00").clearRequestId();
        assertThat(now().getRunsList()).hasSize(1);
    }

    @Test
    void aDayIsJudgedWholeOrNotAtAllWhereChecksReadByTheHour() {
        updateOrders(Dataset.newBuilder().setScheduleInterval("@hourly"));
        request.clearRequestId();
        assertThat(now().getRunsList()).hasSize(1);

        addCheck(orders, "row_count > 0:\n  filter: email >= '${data_interval_start}'");
        assertThat(now().getRunsList()).hasSize(24);

        request.setDate("2026-03-10");
        Api.refused(Status.Code.INVALID_ARGUMENT, this::now);
    }

    @Test
    void aGateThatCouldJudgeNothingIsRefusedBeforeItQueues() {
        RunGateRequest endless = request.clone()
                .setTimeout(Duration.newBuilder().setSeconds(86_401))
                .build();
        Api.refused(
                Status.Code.INVALID_ARGUMENT,
                () -> assertThat(runs.runGate(endless)).isNull());
        assertThat(stored("run", "id")).isEmpty();

        request.setDatasetName(source + ".shop.customers");
        Api.refused(Status.Code.FAILED_PRECONDITION, this::now);
    }

    private RunGateResponse now() {
        return runs.runGate(request.setTimeout(Duration.getDefaultInstance()).build());
    }

    private void partition(Partitioning.Builder partitioning) {
        updateOrders(Dataset.newBuilder()
                .setPartitioning(partitioning.setColumn("id").setLookback(2)));
    }

    private void passPartition(long rows) {
        Lease lease = worker.lease();
        CheckJob job = lease.getJob().getCheckPartition();
        ReportRequest.Builder report = worker.about(lease).setFinished(Empty.getDefaultInstance());
        job.getTasksList().forEach(task -> report.addTaskOutcomes(ScriptedWorker.outcome(task, Result.State.PASS, 0)));
        report.getPartitionReadingBuilder()
                .setBefore(Fingerprint.newBuilder()
                        .setExecutionDate(job.getExecutionDate())
                        .setRowCount(rows))
                .setIsSteady(true);
        worker.send(report);
    }
}
