package dev.assay.master.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.assay.master.Api;
import dev.assay.master.ShopFixture;
import dev.assay.master.rpc.Times;
import dev.assay.v1.BatchUpdateDatasetsRequest;
import dev.assay.v1.CreateDatasetRequest;
import dev.assay.v1.Dataset;
import dev.assay.v1.ListDatasetsRequest;
import dev.assay.v1.ListDatasetsResponse;
import dev.assay.v1.PreviewScheduleRequest;
import io.grpc.Status;
import io.quarkus.test.junit.QuarkusTest;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

@QuarkusTest
class DatasetApiTest extends ShopFixture {
    @Test
    void creatingADatasetScansForATableThatIsNotKnownYet() {
        CreateDatasetRequest request = CreateDatasetRequest.newBuilder()
                .setDataset(Dataset.newBuilder()
                        .setDatasetName(source + ".shop.refunds")
                        .setScheduleInterval("@hourly"))
                .build();
        CompletableFuture<Dataset> created = CompletableFuture.supplyAsync(() -> datasets.createDataset(request));
        worker.answerScan(table("refunds"));
        assertThat(Times.instant(created.join().getNextRunTime())).isEqualTo("2026-03-10T13:00:00Z");
        Api.refused(Status.Code.ALREADY_EXISTS, () -> datasets.createDataset(request));
    }

    @Test
    void aMaskedColumnMustExistInSomeLetterCase() {
        assertThat(updateOrders(Dataset.newBuilder().addMaskedColumns("EMAIL")).getMaskedColumnsList())
                .containsExactly("email");
        assertThat(Api.refused(
                                Status.Code.INVALID_ARGUMENT,
                                () -> updateOrders(Dataset.newBuilder().addMaskedColumns("emial")))
                        .get(0)
                        .getMessage())
                .contains("Did you mean 'email'");
    }

    @Test
    void aBatchIsAllOrNothing() {
        BatchUpdateDatasetsRequest.Builder batch = BatchUpdateDatasetsRequest.newBuilder()
                .addDatasetNames(orders)
                .setDataset(Dataset.newBuilder().setIsActive(true));
        Api.refused(
                Status.Code.NOT_FOUND,
                () -> datasets.batchUpdateDatasets(
                        batch.clone().addDatasetNames(source + ".shop.nope").build()));
        assertThat(dataset(orders).getIsActive()).isFalse();
        datasets.batchUpdateDatasets(batch.build());
        assertThat(dataset(orders).getIsActive()).isTrue();
    }

    @Test
    void listsAreSearchedSortedAndPaged() {
        ListDatasetsRequest.Builder request = ListDatasetsRequest.newBuilder()
                .setSearch(source.toUpperCase(Locale.ROOT))
                .setOrderBy("dataset_name desc")
                .setPageSize(1);
        ListDatasetsResponse first = datasets.listDatasets(request.build());
        ListDatasetsResponse second = datasets.listDatasets(
                request.setPageToken(first.getNextPageToken()).build());
        assertThat(List.of(first, second))
                .extracting(page -> page.getDatasets(0).getTableName(), ListDatasetsResponse::getTotalSize)
                .containsExactly(tuple("orders", 2), tuple("customers", 2));
        assertThat(second.getNextPageToken()).isEmpty();
        assertThat(datasets.listDatasets(ListDatasetsRequest.newBuilder()
                                .setDataSourceName(source)
                                .setSearch("%")
                                .build())
                        .getDatasetsList())
                .isEmpty();
        Api.refused(
                Status.Code.INVALID_ARGUMENT,
                () -> datasets.listDatasets(request.setOrderBy("id; drop").build()));
    }

    @Test
    void aPreviewShowsTheNextFiveRuns() {
        assertThat(datasets.previewSchedule(PreviewScheduleRequest.newBuilder()
                                .setScheduleInterval("0 9 * * *")
                                .setTimeZone("Asia/Shanghai")
                                .build())
                        .getRunTimesList())
                .map(Times::instant)
                .hasSize(5)
                .startsWith(Instant.parse("2026-03-11T01:00:00Z"));
    }
}
