package dev.assay.master.overview;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Empty;
import dev.assay.master.ShopFixture;
import dev.assay.v1.Check;
import dev.assay.v1.DailyScore;
import dev.assay.v1.DeleteCheckRequest;
import dev.assay.v1.DeleteDataSourceRequest;
import dev.assay.v1.DeleteDatasetRequest;
import dev.assay.v1.GetOverviewRequest;
import dev.assay.v1.Lease;
import dev.assay.v1.OverviewServiceGrpc;
import dev.assay.v1.ReportRequest;
import dev.assay.v1.Result;
import io.quarkus.test.junit.QuarkusTest;
import java.time.Instant;
import org.junit.jupiter.api.Test;

@QuarkusTest
class TrendTest extends ShopFixture {
    @Test
    void deletedChecksDatasetsAndSourcesLeaveTheTrend() {
        clock.set(Instant.parse("1996-06-02T12:00:00Z"));
        String customers = source + ".shop.customers";
        String otherSource = addScannedSource();
        Check first = judged(orders, Result.State.FAIL);
        judged(customers, Result.State.FAIL);
        judged(otherSource + ".shop.orders", Result.State.FAIL);
        judged(otherSource + ".shop.customers", Result.State.PASS);
        assertThat(yesterday().getScore()).isEqualTo(25);

        checks.deleteCheck(DeleteCheckRequest.newBuilder().setId(first.getId()).build());
        assertThat(yesterday().getScore()).isEqualTo(100.0 / 3);

        datasets.deleteDataset(DeleteDatasetRequest.newBuilder()
                .setDatasetName(customers)
                .setForce(true)
                .build());
        assertThat(yesterday().getScore()).isEqualTo(50);

        sources.deleteDataSource(DeleteDataSourceRequest.newBuilder()
                .setName(otherSource)
                .setForce(true)
                .build());
        assertThat(yesterday().hasScore()).isFalse();
    }

    private Check judged(String dataset, Result.State state) {
        Check check = addCheck(dataset, "row_count > 0");
        trigger(dataset, "1996-06-01");
        Lease lease = worker.lease();
        ReportRequest.Builder report = worker.about(lease).setFinished(Empty.getDefaultInstance());
        report.addTaskOutcomesBuilder()
                .setTaskId(lease.getJob().getRunChecks().getTasks(0).getTaskId())
                .addResultsBuilder()
                .setState(state);
        worker.send(report);
        return check;
    }

    private DailyScore yesterday() {
        return api.admin(OverviewServiceGrpc::newBlockingStub)
                .getOverview(GetOverviewRequest.newBuilder().setDays(2).build())
                .getTrend(0);
    }
}
