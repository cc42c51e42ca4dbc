package dev.assay.master.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.google.protobuf.Empty;
import com.google.protobuf.Timestamp;
import dev.assay.master.Api;
import dev.assay.master.ShopFixture;
import dev.assay.master.rpc.Times;
import dev.assay.v1.Arrivals;
import dev.assay.v1.FlowServiceGrpc;
import dev.assay.v1.FunnelHistory;
import dev.assay.v1.FunnelStage;
import dev.assay.v1.GetFunnelHistoryRequest;
import dev.assay.v1.GetLateDataRequest;
import dev.assay.v1.LateData;
import dev.assay.v1.Lease;
import dev.assay.v1.Problem;
import dev.assay.v1.Result;
import dev.assay.v1.ResultDetail;
import dev.assay.v1.TaskOutcome;
import dev.assay.v1.User;
import io.grpc.Status;
import io.quarkus.test.junit.QuarkusTest;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;

@QuarkusTest
class FlowApiTest extends ShopFixture {
    private static final String LATE = "late_count(id, email) = 0:\n  allowed_lateness: 2h";

    @Test
    void partitionsAddUpAndARecheckReplacesItsOwnCells() {
        addCheck(orders, LATE);
        report("2026-03-01", arrivals(true, 1).addCells(cell(1, 1, 50)).setNullTimeCount(9));
        report(
                "2026-03-04",
                arrivals(true, 4)
                        .addCells(cell(4, 4, 70))
                        .addCells(cell(1, 4, 2))
                        .setNullTimeCount(1));
        report(
                "2026-03-01",
                arrivals(true, 1)
                        .addCells(cell(1, 1, 50))
                        .addCells(cell(1, 4, 3))
                        .setNullTimeCount(2));

        LateData data = lateData(0);

        assertThat(data.getArrivals().getCellsList()).containsExactly(cell(4, 4, 70), cell(1, 4, 5), cell(1, 1, 50));
        assertThat(data.getArrivals().getNullTimeCount()).isEqualTo(3);
        assertThat(data.getArrivals().getWatermark()).isEqualTo(march(4));
        assertThat(data.getSuggestedLookback()).isEqualTo(4);
        assertThat(data.getArrivalTimeColumn()).isEqualTo("email");
    }

    @Test
    void aWholeTableIsNotCountedTwiceAndItsWatermarkNeverMovesBack() {
        addCheck(orders, LATE);
        report("2026-03-08", arrivals(false, 8).addCells(cell(7, 8, 400)));
        report("2026-03-09", arrivals(false, 7).addCells(cell(7, 8, 500)).addCells(cell(1, 8, 1)));

        LateData data = lateData(0);

        assertThat(data.getArrivals().getCellsList()).containsExactly(cell(7, 8, 500), cell(1, 8, 1));
        assertThat(data.getArrivals().getWatermark()).isEqualTo(march(8));
        assertThat(data.getSuggestedLookback())
                .as("one stray row in 501 is not waited for")
                .isEqualTo(2);
    }

    @Test
    void aDatasetWithoutALatenessCheckHasNoLateData() {
        long other = addCheck(orders, "row_count > 0:\n  name: not late").getId();

        assertThat(lateData(0)).isEqualTo(LateData.getDefaultInstance());
        assertThat(Api.refused(Status.Code.INVALID_ARGUMENT, () -> lateData(other)))
                .extracting(Problem::getField)
                .containsExactly("check_id");
    }

    @Test
    void funnelsComeNewestFirstWithTheirStagesInOrder() {
        long id = addCheck(orders, "filter interceptor:\n  filters:\n    - a: id > 0\n    - b: id > 1")
                .getId();
        for (int day = 1; day <= 3; day++) {
            report("2026-03-0" + day, List.of(stage("b", 1, day), stage("a", 0, 0)));
        }

        FunnelHistory history = api.as(User.Role.VIEWER, FlowServiceGrpc::newBlockingStub)
                .getFunnelHistory(GetFunnelHistoryRequest.newBuilder()
                        .setCheckId(id)
                        .setDates(2)
                        .build());

        assertThat(history.getFunnelsList())
                .extracting(FunnelHistory.Funnel::getExecutionDate)
                .containsExactly(march(3), march(2));
        assertThat(history.getFunnels(0).getStagesList())
                .map(FunnelHistory.Stage::getCounts)
                .extracting(FunnelStage::getName, FunnelStage::getDropped)
                .containsExactly(tuple("a", 0L), tuple("b", 3L));
    }

    private LateData lateData(long checkId) {
        return api.as(User.Role.VIEWER, FlowServiceGrpc::newBlockingStub)
                .getLateData(GetLateDataRequest.newBuilder()
                        .setDatasetName(orders)
                        .setCheckId(checkId)
                        .build());
    }

    private void report(String date, Arrivals.Builder arrivals) {
        report(
                date,
                List.of(Result.newBuilder()
                        .setState(Result.State.PASS)
                        .setDetail(ResultDetail.newBuilder().setArrivals(arrivals))
                        .build()));
    }

    private void report(String date, List<Result> results) {
        trigger(orders, date);
        Lease lease = worker.lease();
        worker.send(worker.about(lease)
                .addTaskOutcomes(TaskOutcome.newBuilder()
                        .setTaskId(lease.getJob().getRunChecks().getTasks(0).getTaskId())
                        .addAllResults(results))
                .setFinished(Empty.getDefaultInstance()));
    }

    private static Result stage(String name, int position, long dropped) {
        return Result.newBuilder()
                .setSegment(name)
                .setState(Result.State.PASS)
                .setDetail(ResultDetail.newBuilder()
                        .setFunnelStage(FunnelStage.newBuilder()
                                .setName(name)
                                .setPosition(position)
                                .setDropped(dropped)))
                .build();
    }

    private static Arrivals.Builder arrivals(boolean ofPartition, int watermarkDay) {
        return Arrivals.newBuilder().setIsPartition(ofPartition).setWatermark(march(watermarkDay));
    }

    private static Arrivals.Cell cell(int eventDay, int arrivalDay, long rows) {
        return Arrivals.Cell.newBuilder()
                .setEventTime(march(eventDay))
                .setArrivalTime(march(arrivalDay))
                .setRowCount(rows)
                .build();
    }

    private static Timestamp march(int day) {
        return Times.timestamp(
                LocalDate.of(2026, 3, day).atStartOfDay(ZoneOffset.UTC).toInstant());
    }
}
