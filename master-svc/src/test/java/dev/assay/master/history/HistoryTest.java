package dev.assay.master.history;

import static dev.assay.master.Api.refused;
import static dev.assay.master.Api.unique;
import static dev.assay.v1.Result.State.ERROR;
import static dev.assay.v1.Result.State.FAIL;
import static dev.assay.v1.Result.State.PASS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.assay.master.Api;
import dev.assay.master.PlantedDataset;
import dev.assay.master.rpc.Times;
import dev.assay.v1.Dimension;
import dev.assay.v1.GetResultRequest;
import dev.assay.v1.Incident;
import dev.assay.v1.IncidentServiceGrpc;
import dev.assay.v1.ListIncidentsRequest;
import dev.assay.v1.ListPartitionsRequest;
import dev.assay.v1.ListPartitionsResponse;
import dev.assay.v1.ListResultsRequest;
import dev.assay.v1.ListResultsResponse;
import dev.assay.v1.ListTasksRequest;
import dev.assay.v1.ListWorkersRequest;
import dev.assay.v1.ListWorkersResponse;
import dev.assay.v1.Partition;
import dev.assay.v1.PartitionServiceGrpc;
import dev.assay.v1.Result;
import dev.assay.v1.ResultDetail;
import dev.assay.v1.ResultServiceGrpc;
import dev.assay.v1.Run;
import dev.assay.v1.Sample;
import dev.assay.v1.SampleRow;
import dev.assay.v1.Task;
import dev.assay.v1.TaskServiceGrpc;
import io.grpc.Status.Code;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class HistoryTest {
    @Inject
    Api api;

    private PlantedDataset dataset;
    private long check;

    @BeforeEach
    void plant() {
        dataset = new PlantedDataset(api);
        check = dataset.check("has rows", Dimension.ACCURACY, 1);
    }

    @AfterEach
    void clear() {
        dataset.close();
    }

    @Test
    void resultShowsItsSqlItsRowsAndTheCheckAsItRan() {
        long id = dataset.result(check, "2026-03-01", FAIL);
        ResultDetail stored = ResultDetail.newBuilder()
                .setSample(Sample.newBuilder().addColumns("邮箱"))
                .addFailBounds(1)
                .build();
        long statement = dataset.insert("run_statement SET run_id = ?, sql_text = 'SELECT 1'", get(id).getRunId());
        dataset.insert(
                "result_detail SET result_id = ?, statement_id = ?, detail = ?", id, statement, stored.toByteArray());

        Result result = get(id);

        assertEquals(
                stored.toBuilder()
                        .setSql("SELECT 1")
                        .setCheckYml("row_count > 1")
                        .build(),
                result.getDetail());
        assertEquals(
                List.of(dataset.name(), "has rows", "growth", "> 1", "oncall"),
                List.of(
                        result.getDatasetName(),
                        result.getCheckName(),
                        result.getOwner(),
                        result.getCheckAttribute(),
                        result.getAlertList(0)));
        assertEquals(Instant.parse("2026-03-01T00:00:00Z"), Times.instant(result.getExecutionDate()));
        assertTrue(result.hasResultValue());
    }

    @Test
    void columnMaskedAfterTheRunIsHiddenInItsSample() {
        long id = dataset.result(check, "2026-03-01", FAIL);
        ResultDetail.Builder stored = ResultDetail.newBuilder();
        SampleRow.Builder row =
                stored.getSampleBuilder().addColumns("id").addColumns("EMAIL").addRowsBuilder();
        row.addCellsBuilder().setText("7");
        row.addCellsBuilder().setText("li@example.com");
        dataset.insert(
                "result_detail SET result_id = ?, detail = ?",
                id,
                stored.build().toByteArray());

        api.metadata().execute("UPDATE dataset SET masked_columns = JSON_ARRAY('email') WHERE id = " + dataset.id());

        row.getCellsBuilder(1).setText("***");
        assertEquals(stored.getSample(), get(id).getDetail().getSample());
    }

    @Test
    void errorHasNoValueButStillShowsItsCheck() {
        Result result = get(dataset.result(check, "2026-03-01", ERROR));

        assertFalse(result.hasResultValue());
        assertEquals(ResultDetail.newBuilder().setCheckYml("row_count > 1").build(), result.getDetail());
    }

    @Test
    void filtersAndOrdersHoldAcrossPages() {
        long other = dataset.check("other", Dimension.ACCURACY, 1);
        long replaced = dataset.result(check, "2026-03-02", FAIL);
        long second = dataset.result(check, "2026-03-02", PASS);
        long otherSecond = dataset.result(other, "2026-03-02", ERROR);
        long backfilled = dataset.result(check, "2026-03-01", FAIL);

        assertEquals(List.of(backfilled, otherSecond, second), ids(ofDataset()));
        assertEquals(
                List.of(otherSecond, second, replaced, backfilled),
                ids(ofDataset().setIncludeHistory(true).setOrderBy("execution_date desc")));
        assertEquals(
                List.of(second, backfilled),
                ids(ListResultsRequest.newBuilder().setCheckId(check).setOrderBy(" Execution_Date  DESC")));
        assertEquals(
                List.of(backfilled, second), ids(ListResultsRequest.newBuilder().setCheckId(check)));
        assertEquals(
                List.of(backfilled, otherSecond),
                ids(ofDataset().addStates(FAIL).addStates(ERROR)));
        assertEquals(
                List.of(second),
                ids(ListResultsRequest.newBuilder()
                        .addRunIds(get(second).getRunId())
                        .addRunIds(get(replaced).getRunId())));
        for (List<Result.State> states : List.of(List.of(FAIL, ERROR, FAIL), List.<Result.State>of())) {
            assertEquals(
                    List.of(backfilled, otherSecond),
                    list(ListResultsRequest.newBuilder().addAllStates(states).setPageSize(2)).getResultsList().stream()
                            .map(Result::getId)
                            .toList());
        }
        assertEquals(
                backfilled,
                list(ListResultsRequest.newBuilder().addStates(FAIL))
                        .getResults(0)
                        .getId());
    }

    @Test
    void resultThatArrivesBetweenPagesRepeatsNothing() {
        long oldest = dataset.result(check, "2026-03-01", PASS);
        dataset.result(check, "2026-03-02", PASS);
        String token = list(ofDataset().setPageSize(1)).getNextPageToken();

        dataset.result(check, "2026-03-03", PASS);

        assertEquals(List.of(oldest), ids(ofDataset().setPageToken(token)));
    }

    @Test
    void pageOfBulkyResultsIsCutBelowThreeMegabytes() {
        IntStream.rangeClosed(1, 5).forEach(day -> dataset.result(check, "2026-03-0" + day, FAIL));
        api.metadata()
                .execute("UPDATE result SET alert_list = JSON_ARRAY(REPEAT('x', 900000)) WHERE check_id = " + check);

        ListResultsResponse first = list(ofDataset());
        ListResultsResponse second = list(ofDataset().setPageToken(first.getNextPageToken()));

        assertTrue(first.getSerializedSize() < 3_000_000);
        assertEquals(
                List.of(3, 2, ""),
                List.of(first.getResultsCount(), second.getResultsCount(), second.getNextPageToken()));
    }

    @Test
    void badRequestNamesItsField() {
        Map<String, List<ListResultsRequest.Builder>> requests = Map.of(
                "order_by",
                        List.of(
                                ofDataset().setOrderBy("owner"),
                                ListResultsRequest.newBuilder().setOrderBy("execution_date desc")),
                "page_token",
                        List.of(
                                ofDataset().setPageToken("x"),
                                ofDataset().setOrderBy("execution_date desc").setPageToken(KeyToken.write("noon", 1))),
                "states", List.of(ofDataset().addStatesValue(0), ofDataset().addStatesValue(99)),
                "page_size", List.of(ofDataset().setPageSize(-1)),
                "run_ids", List.of(ofDataset().addAllRunIds(Collections.nCopies(1001, 1L))));

        requests.forEach((field, bad) -> bad.forEach(request -> assertEquals(
                field,
                refused(Code.INVALID_ARGUMENT, () -> list(request)).get(0).getField())));
    }

    @Test
    void unknownDatasetIsNotAnEmptyList() {
        String name = dataset.name().toUpperCase(Locale.ROOT);

        refused(Code.NOT_FOUND, () -> list(ofDataset().setDatasetName(name)));
        refused(Code.NOT_FOUND, () -> tasks(ListTasksRequest.newBuilder().setDatasetName(name)));
        refused(
                Code.NOT_FOUND,
                () -> incidents(ListIncidentsRequest.newBuilder().setDatasetName(name)));
        refused(
                Code.NOT_FOUND,
                () -> partitions(ListPartitionsRequest.newBuilder().setDatasetName(name)));
        refused(Code.NOT_FOUND, () -> get(-1));
    }

    @Test
    void tasksAreFilteredByDatasetRunAndState() {
        Result passed = get(dataset.result(check, "2026-03-01", PASS));
        Result broken = get(dataset.result(check, "2026-03-02", ERROR));

        assertEquals(
                List.of(broken.getTaskId(), passed.getTaskId()),
                tasks(ListTasksRequest.newBuilder().setDatasetName(dataset.name())).stream()
                        .map(Task::getId)
                        .toList());
        assertEquals(
                broken.getTaskId(),
                tasks(ListTasksRequest.newBuilder().addStates(Task.State.FAILED))
                        .get(0)
                        .getId());
        assertEquals(
                List.of(Task.newBuilder()
                        .setId(passed.getTaskId())
                        .setDatasetName(dataset.name())
                        .setCheckName("has rows")
                        .setExecutionDate(passed.getExecutionDate())
                        .setWeight(3)
                        .setOwner("growth")
                        .setState(Task.State.SUCCESS)
                        .setRunId(passed.getRunId())
                        .setCheckId(check)
                        .setTrigger(Run.Trigger.MANUAL)
                        .setWorkerName("w1")
                        .build()),
                tasks(ListTasksRequest.newBuilder().setRunId(passed.getRunId())));
    }

    @Test
    void silentWorkerIsNotListedButItsLeaseStillCounts() {
        String alive = unique("alive");
        String silent = unique("silent");
        ListWorkersResponse before = workers();
        Map.of(alive, 0, silent, 3600).forEach((name, seconds) -> {
            dataset.insert(
                    "worker SET name = ?, capacity = 4, started_at = '2026-03-01', last_seen_at = UTC_TIMESTAMP(6) - INTERVAL ? SECOND",
                    name,
                    seconds);
            dataset.insert("""
                    job SET kind = 'AWAITED', state = 'LEASED', queue_rank = 0, due_at = '2999-01-01', fencing_token = 1,
                    last_sequence = 0, failed_tries = 0, connections = 1, worker_name = ?""", name);
        });

        ListWorkersResponse after = workers();
        api.metadata()
                .execute(
                        "DELETE FROM job WHERE worker_name IN ('%s', '%s')".formatted(alive, silent),
                        "DELETE FROM worker WHERE name IN ('%s', '%s')".formatted(alive, silent));

        assertEquals(
                List.of(alive + " 1/4 2026-03-01T00:00:00Z"),
                after.getWorkersList().stream()
                        .filter(worker -> Set.of(alive, silent).contains(worker.getName()))
                        .map(worker -> worker.getName() + " " + worker.getRunningJobCount() + "/" + worker.getCapacity()
                                + " " + Times.instant(worker.getStartTime()))
                        .toList());
        assertEquals(before.getRunningJobCount() + 2, after.getRunningJobCount());
    }

    @Test
    void incidentsAreNewestFirst() {
        List<Long> ids = Stream.of("RESOLVED", "OPEN")
                .map(state -> dataset.insert(
                        "incident SET dataset_id = ?, check_id = ?, state = ?, last_result_id = 7, opened_at = NOW()",
                        dataset.id(),
                        check,
                        state))
                .toList();
        ListIncidentsRequest.Builder request = ListIncidentsRequest.newBuilder().setDatasetName(dataset.name());

        assertEquals(
                List.of(ids.get(1), ids.get(0)),
                incidents(request).stream().map(Incident::getId).toList());
        assertEquals(
                List.of(ids.get(0)),
                incidents(request.addStates(Incident.State.RESOLVED)).stream()
                        .map(Incident::getId)
                        .toList());
    }

    @Test
    void partitionsAreLatestFirstWhateverOrderTheyCameIn() {
        Stream.of("2999-03-02", "2999-03-03", "2999-03-01")
                .forEach(name -> dataset.insert(
                        "dataset_partition SET dataset_id = ?, partition_name = ?, row_count = 5, is_processed = TRUE, state = 'OK'",
                        dataset.id(),
                        name));

        for (String datasetName : List.of(dataset.name(), "")) {
            ListPartitionsRequest.Builder request = ListPartitionsRequest.newBuilder()
                    .setDatasetName(datasetName)
                    .setPageSize(2);
            ListPartitionsResponse first = partitions(request);
            ListPartitionsResponse second = partitions(request.setPageToken(first.getNextPageToken()));

            assertEquals(
                    List.of("2999-03-03", "2999-03-02", "2999-03-01"),
                    Stream.of(first.getPartitions(0), first.getPartitions(1), second.getPartitions(0))
                            .map(Partition::getPartition)
                            .toList());
        }
    }

    private ListResultsRequest.Builder ofDataset() {
        return ListResultsRequest.newBuilder().setDatasetName(dataset.name());
    }

    /** All matches, read one to a page. */
    private List<Long> ids(ListResultsRequest.Builder request) {
        List<Long> ids = new ArrayList<>();
        do {
            ListResultsResponse page = list(request.setPageSize(1));
            ids.add(page.getResults(0).getId());
            request.setPageToken(page.getNextPageToken());
        } while (!request.getPageToken().isEmpty());
        return ids;
    }

    private Result get(long id) {
        return api.admin(ResultServiceGrpc::newBlockingStub)
                .getResult(GetResultRequest.newBuilder().setId(id).build());
    }

    private ListResultsResponse list(ListResultsRequest.Builder request) {
        return api.admin(ResultServiceGrpc::newBlockingStub).listResults(request.build());
    }

    private List<Task> tasks(ListTasksRequest.Builder request) {
        return api.admin(TaskServiceGrpc::newBlockingStub)
                .listTasks(request.build())
                .getTasksList();
    }

    private ListWorkersResponse workers() {
        return api.admin(TaskServiceGrpc::newBlockingStub).listWorkers(ListWorkersRequest.getDefaultInstance());
    }

    private List<Incident> incidents(ListIncidentsRequest.Builder request) {
        return api.admin(IncidentServiceGrpc::newBlockingStub)
                .listIncidents(request.build())
                .getIncidentsList();
    }

    private ListPartitionsResponse partitions(ListPartitionsRequest.Builder request) {
        return api.admin(PartitionServiceGrpc::newBlockingStub).listPartitions(request.build());
    }
}
