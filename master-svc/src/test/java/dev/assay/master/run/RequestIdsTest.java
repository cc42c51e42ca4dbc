package dev.assay.master.run;

import static com.google.common.util.concurrent.Futures.getUnchecked;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.master.Api;
import dev.assay.master.ShopFixture;
import dev.assay.metadata.retention.OldRecords;
import dev.assay.v1.CancelRunsRequest;
import dev.assay.v1.DataSource;
import dev.assay.v1.Problem;
import dev.assay.v1.RetryRunRequest;
import dev.assay.v1.RunGateRequest;
import dev.assay.v1.RunServiceGrpc;
import dev.assay.v1.TriggerRunRequest;
import dev.assay.v1.TriggerRunResponse;
import dev.assay.v1.User;
import io.grpc.Status;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class RequestIdsTest extends ShopFixture {
    @Inject
    OldRecords oldRecords;

    private TriggerRunRequest request;

    @BeforeEach
    void prepare() {
        addCheck(orders, "row_count > 0");
        request = TriggerRunRequest.newBuilder()
                .setDatasetName(orders)
                .setRequestId(Api.unique("装载 'one'"))
                .build();
    }

    @Test
    void aBackfillThatIsSentManyTimesAtOnceIsQueuedOnce() {
        TriggerRunRequest backfill = request.toBuilder()
                .setFromDate("2026-03-01")
                .setToDate("2026-03-03")
                .build();
        RunServiceGrpc.RunServiceFutureStub stub = api.admin(RunServiceGrpc::newFutureStub);

        List<TriggerRunResponse> replies = Stream.generate(() -> stub.triggerRun(backfill)).limit(8).toList().stream()
                .map(reply -> getUnchecked(reply))
                .toList();

        assertThat(replies).containsOnly(replies.get(0));
        assertThat(stored("run", "DAY(execution_date), generation")).containsExactly("1 1", "2 1", "3 1");
    }

    @Test
    void aRepeatGetsTheFirstReplyWhateverHasChangedUntilItIsForgotten() {
        TriggerRunResponse first = runs.triggerRun(request);
        clock.advance(Duration.ofDays(2));
        updateSource(DataSource.newBuilder().setIsActive(false), "is_active");

        assertThat(runs.triggerRun(request)).isEqualTo(first);

        updateSource(DataSource.newBuilder().setIsActive(true), "is_active");
        api.transaction(() -> oldRecords.deleteRequests(clock.instant()));
        assertThat(runs.triggerRun(request)).isNotEqualTo(first);
    }

    @Test
    void anIdIsRefusedForAnotherRequestButIsFreeForAnotherUser() {
        TriggerRunResponse first = runs.triggerRun(request);
        RunGateRequest gate = RunGateRequest.newBuilder()
                .setDatasetName(orders)
                .setRequestId(request.getRequestId())
                .build();

        assertThat(Api.refused(
                        Status.Code.INVALID_ARGUMENT,
                        () -> assertThat(runs.runGate(gate)).isNull()))
                .map(Problem::getField)
                .containsExactly("request_id");
        assertRefused(request.toBuilder().setDate("2026-03-02"));
        assertRefused(request.toBuilder().setDatasetName(source + ".shop.customers"));
        assertRefused(request.toBuilder().setRequestId(" "));
        assertRefused(request.toBuilder().setRequestId("x".repeat(251)));
        assertThat(stored("run", "generation")).hasSize(1);
        assertThat(api.as(User.Role.EDITOR, RunServiceGrpc::newBlockingStub).triggerRun(request))
                .isNotEqualTo(first);
    }

    @Test
    void aRefusedRequestDoesNotUseUpItsId() {
        Api.refused(
                Status.Code.INVALID_ARGUMENT,
                () -> assertThat(runs.triggerRun(
                                request.toBuilder().setDate("soon").build()))
                        .isNull());

        assertThat(runs.triggerRun(request).getRunsList()).hasSize(1);
    }

    @Test
    void aRetryIsQueuedOnce() {
        long runId = trigger(orders, "").getId();
        runs.cancelRuns(CancelRunsRequest.newBuilder().addRunIds(runId).build());
        RetryRunRequest retry = RetryRunRequest.newBuilder()
                .setRunId(runId)
                .setRequestId(request.getRequestId())
                .build();

        assertThat(List.of(runs.retryRun(retry), runs.retryRun(retry))).allMatch(run -> run.getGeneration() == 2);
    }

    private void assertRefused(TriggerRunRequest.Builder other) {
        assertThat(Api.refused(
                        Status.Code.INVALID_ARGUMENT,
                        () -> assertThat(runs.triggerRun(other.build())).isNull()))
                .map(Problem::getField)
                .containsExactly("request_id");
    }
}
