package dev.assay.master.partition;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Empty;
import dev.assay.master.Api;
import dev.assay.master.ScriptedWorker;
import dev.assay.master.ShopFixture;
import dev.assay.master.rpc.Times;
import dev.assay.master.schedule.RunScheduler;
import dev.assay.v1.Channel;
import dev.assay.v1.ChannelServiceGrpc;
import dev.assay.v1.CheckJob;
import dev.assay.v1.CreateChannelRequest;
import dev.assay.v1.Dataset;
import dev.assay.v1.DeleteChannelRequest;
import dev.assay.v1.Fingerprint;
import dev.assay.v1.GetPartitionCalendarRequest;
import dev.assay.v1.GetSweepRequest;
import dev.assay.v1.Lease;
import dev.assay.v1.ListPartitionsRequest;
import dev.assay.v1.ListResultsRequest;
import dev.assay.v1.Partition;
import dev.assay.v1.PartitionCalendar;
import dev.assay.v1.PartitionServiceGrpc;
import dev.assay.v1.Partitioning;
import dev.assay.v1.Problem;
import dev.assay.v1.ReportRequest;
import dev.assay.v1.Result;
import dev.assay.v1.ResultServiceGrpc;
import dev.assay.v1.Sweep;
import dev.assay.v1.SweepOutput;
import dev.assay.v1.TaskDefinition;
import dev.assay.v1.TriggerRunRequest;
import io.grpc.Status;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class SweepTest extends ShopFixture {
    @Inject
    RunScheduler scheduler;

    /** Row counts by day of March. The clock stands at noon on the 10th, a Tuesday. */
    private final Map<Integer, Long> rows = new HashMap<>();

    private Result.State verdict = Result.State.PASS;
    private boolean isSteady = true;

    @BeforeEach
    void partition() {
        rows.putAll(Map.of(6, 10L, 7, 10L, 8, 10L, 9, 10L));
        verdict = Result.State.PASS;
        isSteady = true;
        updateOrders(Dataset.newBuilder().setIsActive(true).setPartitioning(byId()));
        addCheck(orders, "missing_count(email) = 0");
    }

    @Test
    void aLossIsOneFailingResultUntilThePartitionArrives() {
        rows.remove(7);
        assertThat(sweep("")).containsExactly("6 x1", "8 x1", "9 x1");
        assertThat(sweep("")).containsExactly("9 x1");
        assertThat(calendar().getLastSweep().getMissingCount()).isEqualTo(1);
        assertThat(resultsOf(7)).containsExactly("FAIL PENDING 1");
        assertThat(partitions(Partition.State.MISSING)).containsExactly("2026-03-07");

        rows.put(7, 3L);
        assertThat(sweep("")).containsExactly("7 x1", "9 x1");

        assertThat(resultsOf(7)).containsExactly("FAIL PENDING 0", "PASS PENDING 1", "PASS NONE 1");
        assertThat(partitions(Partition.State.OK)).hasSize(4);
    }

    @Test
    void aPartitionIsNotMissingWhileItMayBeLateOrEmpty() {
        rows.clear();
        updateOrders(Dataset.newBuilder()
                .setPartitioning(byId().setAllowedLateness(Times.duration(Duration.ofHours(13)))
                        .addEmptyWeekdays(Partitioning.Weekday.SATURDAY)
                        .addEmptyDates("2026/3/8")));
        sweep("");
        assertThat(statuses()).containsExactly("MISSING", "EXPECTED_EMPTY", "EXPECTED_EMPTY", "AWAITED", "AWAITED");

        clock.advance(Duration.ofHours(1));
        sweep("");
        assertThat(partitions(Partition.State.MISSING)).containsExactly("2026-03-09", "2026-03-06");
    }

    @Test
    void theHookHearsOfEachLossAndChangeOnce() {
        String hook = Api.unique("hook");
        api.admin(ChannelServiceGrpc::newBlockingStub)
                .createChannel(CreateChannelRequest.newBuilder()
                        .setChannel(Channel.newBuilder()
                                .setName(hook)
                                .setType(Channel.Type.WEBHOOK)
                                .setUrl("http://127.0.0.1:1/rebuild"))
                        .build());
        updateOrders(Dataset.newBuilder().setPartitioning(byId().setReprocessChannel(hook)));
        String calls = "SELECT content FROM delivery WHERE destination = '" + hook + "' ORDER BY id";
        rows.remove(7);
        sweep("");
        sweep("");
        rows.put(6, 11L);
        sweep("");
        sweep("");

        assertThat(api.metadata().column(calls.replace("content", "CONVERT(content USING latin1)")))
                .satisfiesExactly(
                        loss -> assertThat(loss).contains("\"2026-03-07\",\"state\":\"missing\""),
                        change -> assertThat(change)
                                .contains("\"2026-03-06\",\"state\":\"changed\"")
                                .doesNotContain("2026-03-07\""));
        Api.refused(
                Status.Code.FAILED_PRECONDITION,
                () -> assertThat(api.admin(ChannelServiceGrpc::newBlockingStub)
                                .deleteChannel(DeleteChannelRequest.newBuilder()
                                        .setName(hook)
                                        .build()))
                        .isNull());
    }

    @Test
    void rowsThatLandDuringACheckLeaveThePartitionUnprocessed() {
        sweep("");
        isSteady = false;
        sweep("2026-03-07");
        assertThat(partitions(Partition.State.CHANGED)).containsExactly("2026-03-07");

        isSteady = true;
        verdict = Result.State.FAIL;
        assertThat(sweep("2026-03-07")).containsExactly("7 x1");
        assertThat(statuses()).containsExactly("OK", "FAILING", "OK", "OK", "AWAITED");
    }

    @Test
    void theNextSweepResumesWithOnlyTheChecksThatBroke() {
        addCheck(orders, "row_count > 0");
        sweep("");
        verdict = Result.State.ERROR;
        rows.put(6, 11L);
        assertThat(sweep("")).containsExactly("6 x2", "9 x2");
        assertThat(partitions(Partition.State.CHANGED)).containsExactly("2026-03-09", "2026-03-06");

        verdict = Result.State.PASS;
        assertThat(sweep("")).containsExactly("6 x1", "9 x2");
        assertThat(partitions(Partition.State.OK)).hasSize(4);
    }

    @Test
    void anHourlyScheduleSweepsEachHourAndRunsEachDayOnce() {
        updateOrders(Dataset.newBuilder().setScheduleInterval("@hourly"));
        sweep("");
        rows.put(10, 5L);

        clock.advance(Duration.ofHours(1));
        complete(scheduler.runOnce());
        assertThat(jobCount("kind = 'SWEEP'")).isEqualTo(1);
        assertThat(work()).isEmpty();

        clock.advance(Duration.ofHours(11));
        complete(scheduler.runOnce());
        assertThat(work()).containsExactly("10 x1");
    }

    @Test
    void aPartitionThatFallsDueOutsideTheLookbackIsStillReported() {
        rows.remove(8);
        updateOrders(Dataset.newBuilder()
                .setPartitioning(byId().setLookback(2).setAllowedLateness(Times.duration(Duration.ofDays(2)))));

        clock.advance(Duration.ofHours(12));
        complete(scheduler.runOnce());
        work();

        assertThat(partitions(Partition.State.MISSING)).containsExactly("2026-03-08");
    }

    @Test
    void aWaitingBackfillDoesNotSwallowTheAlertOfAChangedPartition() {
        sweep("");
        runs.triggerRun(TriggerRunRequest.newBuilder()
                .setDatasetName(orders)
                .setFromDate("2026-03-07")
                .setToDate("2026-03-07")
                .build());
        api.metadata().execute("UPDATE job SET due_at = due_at + INTERVAL 1 DAY");
        rows.put(7, 11L);
        verdict = Result.State.FAIL;

        assertThat(sweep("")).containsExactly("7 x1", "9 x1");
        assertThat(resultsOf(7)).endsWith("FAIL PENDING 1");
    }

    @Test
    void aSweepThatFailsIsAnErrorUntilOneSucceeds() {
        long id = runs.triggerRun(
                        TriggerRunRequest.newBuilder().setDatasetName(orders).build())
                .getSweepId();
        worker.fail(worker.lease(), Problem.Reason.SOURCE_ERROR, "no such column");
        worker.fail(worker.lease(), Problem.Reason.SOURCE_ERROR, "no such column");

        Sweep sweep = api.admin(PartitionServiceGrpc::newBlockingStub)
                .getSweep(GetSweepRequest.newBuilder().setId(id).build());
        assertThat(sweep.getState()).isEqualTo(Sweep.State.FAILED);
        assertThat(calendar().getSweepError()).isEqualTo("no such column");
        assertThat(resultsOf(10)).containsExactly("ERROR PENDING 1");

        assertThat(sweep("")).hasSize(4);
        assertThat(resultsOf(10)).containsExactly("ERROR PENDING 0", "PASS PENDING 1");
    }

    @Test
    void cuttingTheTableAnotherWayForgetsItsPartitions() {
        sweep("");
        updateOrders(Dataset.newBuilder().setPartitioning(byId().setLookback(3)));
        assertThat(partitions(Partition.State.OK)).hasSize(4);

        updateOrders(Dataset.newBuilder().setTimeZone("Asia/Shanghai"));
        assertThat(partitions(Partition.State.OK)).isEmpty();
    }

    @Test
    void refusesAPartitioningThatCannotWorkAndNamesEachField() {
        Partitioning.Builder bad = byId().setFormat("yyyy-MM-dd")
                .setUpdatedAtColumn("email")
                .setLookback(5001)
                .setColumnTimeZone("Mars")
                .addEmptyDates("01/02/2026")
                .setReprocessChannel("nobody");

        assertThat(Api.refused(
                        Status.Code.INVALID_ARGUMENT,
                        () -> updateOrders(Dataset.newBuilder().setPartitioning(bad))))
                .extracting(problem -> problem.getField().replace("dataset.partitioning.", ""))
                .containsExactly(
                        "column",
                        "updated_at_column",
                        "lookback",
                        "column_time_zone",
                        "empty_dates[0]",
                        "reprocess_channel");
        assertThat(Api.refused(
                        Status.Code.INVALID_ARGUMENT,
                        () -> updateOrders(Dataset.newBuilder().setPartitioning(byId().setColumn("dt")))))
                .extracting(Problem::getReason)
                .containsExactly(Problem.Reason.UNKNOWN_COLUMN);
    }

    private static Partitioning.Builder byId() {
        return Partitioning.newBuilder().setColumn("ID").setLookback(4);
    }

    private List<String> sweep(String date) {
        trigger(orders, date);
        return work();
    }

    /** Answers every job, and returns the day and the number of checks of each run. Only a first check can fail. */
    private List<String> work() {
        List<String> done = new ArrayList<>();
        while (jobCount("due_at < UTC_TIMESTAMP() + INTERVAL 1 HOUR") > 0) {
            Lease lease = worker.lease();
            ReportRequest.Builder report = worker.about(lease).setFinished(Empty.getDefaultInstance());
            if (lease.getJob().hasSweep()) {
                SweepOutput.Builder output = report.getOutputBuilder().getSweepBuilder();
                lease.getJob()
                        .getSweep()
                        .getWantedList()
                        .forEach(day -> output.addFingerprints(read(Times.instant(day))));
            } else {
                CheckJob run = lease.getJob().getCheckPartition();
                Instant day = Times.instant(run.getExecutionDate());
                for (TaskDefinition task : run.getTasksList()) {
                    boolean isFirst = report.getTaskOutcomesCount() == 0;
                    report.addTaskOutcomes(ScriptedWorker.outcome(task, isFirst ? verdict : Result.State.PASS, 0));
                }
                report.getPartitionReadingBuilder().setBefore(read(day)).setIsSteady(isSteady);
                done.add(day.atZone(ZoneOffset.UTC).getDayOfMonth() + " x" + run.getTasksCount());
            }
            worker.send(report);
        }
        return done.stream().sorted().toList();
    }

    private Fingerprint read(Instant day) {
        return Fingerprint.newBuilder()
                .setExecutionDate(Times.timestamp(day))
                .setRowCount(rows.getOrDefault(day.atZone(ZoneOffset.UTC).getDayOfMonth(), 0L))
                .build();
    }

    private List<String> resultsOf(int day) {
        return api
                .admin(ResultServiceGrpc::newBlockingStub)
                .listResults(ListResultsRequest.newBuilder()
                        .setDatasetName(orders)
                        .setIncludeHistory(true)
                        .setExecutionDate(LocalDate.of(2026, 3, day) + "T00:00:00Z")
                        .build())
                .getResultsList()
                .stream()
                .sorted(Comparator.comparing(Result::getId))
                .map(result -> result.getState() + " " + result.getAlertTag() + " " + (result.getIsCurrent() ? 1 : 0))
                .toList();
    }

    private List<String> partitions(Partition.State state) {
        return api
                .admin(PartitionServiceGrpc::newBlockingStub)
                .listPartitions(ListPartitionsRequest.newBuilder()
                        .setDatasetName(orders)
                        .addStates(state)
                        .build())
                .getPartitionsList()
                .stream()
                .map(Partition::getPartition)
                .toList();
    }

    private PartitionCalendar calendar() {
        return api.admin(PartitionServiceGrpc::newBlockingStub)
                .getPartitionCalendar(GetPartitionCalendarRequest.newBuilder()
                        .setDatasetName(orders)
                        .setFromDate("2026-03-06")
                        .setToDate("2026-03-31")
                        .build());
    }

    private List<String> statuses() {
        return calendar().getCellsList().stream()
                .map(cell -> cell.getStatus().name())
                .toList();
    }
}
