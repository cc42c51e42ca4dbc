package dev.assay.master.dispatch;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Empty;
import dev.assay.master.ScriptedWorker;
import dev.assay.master.ShopFixture;
import dev.assay.v1.BatchCreateChecksRequest;
import dev.assay.v1.Check;
import dev.assay.v1.Dataset;
import dev.assay.v1.DeleteCheckRequest;
import dev.assay.v1.DeleteDatasetRequest;
import dev.assay.v1.GetResultRequest;
import dev.assay.v1.Lease;
import dev.assay.v1.Result;
import dev.assay.v1.ResultServiceGrpc;
import dev.assay.v1.Sample;
import dev.assay.v1.TaskOutcome;
import dev.assay.v1.TaskSample;
import dev.assay.v1.TriggerRunRequest;
import io.quarkus.test.junit.QuarkusTest;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class CheckpointTest extends ShopFixture {
    @Test
    void theRunQueuedLastIsCurrentWhicheverEndsFirst() {
        addCheck(orders, "row_count > 0");
        trigger(orders, "2026-03-01");
        assertThat(trigger(orders, "2026-03-01").getGeneration()).isEqualTo(2);
        Lease older = worker.lease();
        worker.finish(worker.lease(), Result.State.PASS, 2);
        worker.finish(older, Result.State.FAIL, 0);
        assertThat(stored("result", "state, is_current, alert_tag"))
                .containsExactly("PASS 1 NONE", "FAIL 0 SUPPRESSED");
    }

    @Test
    void runningADateAgainReplacesItsResultAndItsShareOfTheScore() {
        addCheck(Check.newBuilder()
                .setDatasetName(orders)
                .setCheckYml("row_count > 0")
                .setWeight(7));
        run("1999-05-05", Result.State.FAIL);
        run("1999-05-05", Result.State.PASS);
        assertThat(stored("result", "state, is_current")).containsExactly("FAIL 0", "PASS 1");
        assertThat(
                        api.metadata()
                                .column(
                                        "SELECT CONCAT(SUM(passed_weight), '/', SUM(total_weight)) FROM daily_score WHERE day = '1999-05-05'"))
                .containsExactly("7/7");
    }

    @Test
    void onlyTheNewestDateSetsTheStatusAndOnlyItsRecoveryGoesToTheOutbox() {
        addCheck(orders, "row_count > 0");
        run("2026-03-05", Result.State.FAIL);
        run("2026-03-01", Result.State.PASS);
        assertThat(checksOf(orders).get(0).getStatus().getState()).isEqualTo(Result.State.FAIL);
        assertThat(dataset(orders).getCheckStates().getFail()).isOne();
        run("2026-03-06", Result.State.PASS);
        run("2026-03-07", Result.State.PASS);
        assertThat(stored("result", "alert_tag")).containsExactly("PENDING", "NONE", "PENDING", "NONE");
    }

    @Test
    void segmentsAndLateSamplesAreStoredAndTheWorstSegmentIsTheStatus() {
        addCheck(orders, "row_count > 0");
        trigger(orders, "");
        Lease lease = worker.lease();
        long taskId = lease.getJob().getRunChecks().getTasks(0).getTaskId();
        Sample sample = Sample.newBuilder().addColumns("邮箱").build();
        worker.send(worker.about(lease)
                .addTaskOutcomes(TaskOutcome.newBuilder()
                        .setTaskId(taskId)
                        .addResults(Result.newBuilder().setSegment("north").setState(Result.State.PASS))
                        .addResults(Result.newBuilder()
                                .setSegment("south")
                                .setState(Result.State.WARN)
                                .setResultValue(Double.NaN))));
        worker.send(worker.about(lease)
                .addTaskSamples(TaskSample.newBuilder()
                        .setTaskId(taskId)
                        .setSegment("south")
                        .setSample(sample))
                .setFinished(Empty.getDefaultInstance()));

        Result worst = api.admin(ResultServiceGrpc::newBlockingStub)
                .getResult(GetResultRequest.newBuilder()
                        .setId(checksOf(orders).get(0).getStatus().getResultId())
                        .build());
        assertThat(worst.getSegment()).isEqualTo("south");
        assertThat(worst.hasResultValue()).isFalse();
        assertThat(worst.getDetail().getSample()).isEqualTo(sample);
    }

    @Test
    void aTaskThatTheWorkerLeftOutIsAnErrorAndADeletedCheckIsDropped() {
        Check deleted = addCheck(orders, "row_count > 0");
        addCheck(orders, "row_count > 1");
        trigger(orders, "");
        Lease lease = worker.lease();
        checks.deleteCheck(
                DeleteCheckRequest.newBuilder().setId(deleted.getId()).build());
        worker.send(worker.about(lease)
                .addTaskOutcomes(
                        ScriptedWorker.outcome(lease.getJob().getRunChecks().getTasks(0), Result.State.PASS, 1))
                .setFinished(Empty.getDefaultInstance()));
        assertThat(stored("result", "state")).containsExactly("ERROR");
    }

    @Test
    void twoThousandChecksAreSavedRunAndStored() {
        checks.batchCreateChecks(BatchCreateChecksRequest.newBuilder()
                .addAllChecks(IntStream.range(0, 2000)
                        .mapToObj(limit -> Check.newBuilder()
                                .setDatasetName(orders)
                                .setCheckYml("row_count > " + limit)
                                .build())
                        .toList())
                .build());
        trigger(orders, "");
        worker.finish(worker.lease(), Result.State.PASS, 5000);
        assertThat(dataset(orders).getCheckStates().getPass()).isEqualTo(2000);
        datasets.deleteDataset(DeleteDatasetRequest.newBuilder()
                .setDatasetName(orders)
                .setForce(true)
                .build());
    }

    @Test
    void aFailureThatABackfillOvertakesIsStillTold() {
        addCheck(orders, "row_count > 0");
        trigger(orders, "2026-03-01");
        Lease slow = worker.lease();
        runs.triggerRun(TriggerRunRequest.newBuilder()
                .setDatasetName(orders)
                .setFromDate("2026-03-01")
                .setToDate("2026-03-01")
                .build());
        worker.finish(worker.lease(), Result.State.FAIL, 0);
        worker.finish(slow, Result.State.FAIL, 0);
        assertThat(stored("result", "alert_tag")).containsExactly("SUPPRESSED", "PENDING");
    }

    @Test
    void theFirstRunOfALengthenedScheduleSetsTheStatus() {
        addCheck(orders, "row_count > 0");
        run("2026-03-09", Result.State.PASS);
        updateOrders(Dataset.newBuilder().setScheduleInterval("@monthly"));
        run("2026-03-01", Result.State.FAIL);
        assertThat(checksOf(orders).get(0).getStatus().getState()).isEqualTo(Result.State.FAIL);
    }

    private void run(String date, Result.State state) {
        trigger(orders, date);
        worker.finish(worker.lease(), state, 1);
    }
}
