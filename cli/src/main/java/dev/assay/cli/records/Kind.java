package dev.assay.cli.records;

import com.google.protobuf.Message;
import dev.assay.cli.client.Master;
import dev.assay.v1.AlertRuleServiceGrpc;
import dev.assay.v1.CheckServiceGrpc;
import dev.assay.v1.DataSourceServiceGrpc;
import dev.assay.v1.DatasetServiceGrpc;
import dev.assay.v1.IncidentServiceGrpc;
import dev.assay.v1.ListAlertRulesRequest;
import dev.assay.v1.ListChecksRequest;
import dev.assay.v1.ListDataSourcesRequest;
import dev.assay.v1.ListDatasetsRequest;
import dev.assay.v1.ListIncidentsRequest;
import dev.assay.v1.ListPartitionsRequest;
import dev.assay.v1.ListResultsRequest;
import dev.assay.v1.ListSilencesRequest;
import dev.assay.v1.ListTasksRequest;
import dev.assay.v1.ListWorkersRequest;
import dev.assay.v1.Partition;
import dev.assay.v1.PartitionServiceGrpc;
import dev.assay.v1.ResultServiceGrpc;
import dev.assay.v1.SilenceServiceGrpc;
import dev.assay.v1.TaskServiceGrpc;
import java.util.List;
import java.util.Locale;

/** What {@code get} can list, and the fields that its table shows. */
enum Kind {
    SOURCES("name type engine host port is_active dataset_count last_scan_time last_scan_error"),
    DATASETS("dataset_name is_active schedule_interval time_zone next_run_time is_missing"),
    CHECKS("dataset_name check_name status.state weight owner dimension alert_list"),
    TASKS("dataset_name check_name execution_date state retry_number worker_name end_date error"),
    RESULTS("dataset_name check_name segment execution_date state result_value check_attribute alert_tag reason"),
    PARTITIONS("dataset_name partition state row_count is_processed processed_at last_updated_at"),
    INCIDENTS("dataset_name check_name state open_time resolve_time id kind data_source_name failure_count assignee"),
    SILENCES("id state data_source_name dataset_name check_name owner end_time author reason"),
    ALERT_RULES("name alert_list after_failures group_by repeat_interval"),
    WORKERS("name capacity running_job_count start_time last_seen_time");

    private final String columns;

    Kind(String columns) {
        this.columns = columns;
    }

    List<String> columns() {
        return List.of(columns.split(" "));
    }

    /** The pages of the records of one dataset, or of all if its name is empty. */
    Pages<? extends Message> list(Master master, String dataset, boolean history, List<Partition.State> states) {
        return switch (this) {
            case SOURCES ->
                new Pages<>(
                        ListDataSourcesRequest.getDefaultInstance(),
                        request -> master.call(
                                DataSourceServiceGrpc::newBlockingStub, stub -> stub.listDataSources(request)));
            case DATASETS ->
                new Pages<>(
                        ListDatasetsRequest.getDefaultInstance(),
                        request ->
                                master.call(DatasetServiceGrpc::newBlockingStub, stub -> stub.listDatasets(request)));
            case CHECKS ->
                new Pages<>(
                        ListChecksRequest.newBuilder().setDatasetName(dataset).build(),
                        request -> master.call(CheckServiceGrpc::newBlockingStub, stub -> stub.listChecks(request)));
            case TASKS ->
                new Pages<>(
                        ListTasksRequest.newBuilder().setDatasetName(dataset).build(),
                        request -> master.call(TaskServiceGrpc::newBlockingStub, stub -> stub.listTasks(request)));
            case RESULTS ->
                results(
                        master,
                        ListResultsRequest.newBuilder()
                                .setDatasetName(dataset)
                                .setIncludeHistory(history)
                                .build());
            case PARTITIONS ->
                new Pages<>(
                        ListPartitionsRequest.newBuilder()
                                .setDatasetName(dataset)
                                .addAllStates(states)
                                .build(),
                        request -> master.call(
                                PartitionServiceGrpc::newBlockingStub, stub -> stub.listPartitions(request)));
            case INCIDENTS ->
                new Pages<>(
                        ListIncidentsRequest.newBuilder()
                                .setDatasetName(dataset)
                                .build(),
                        request ->
                                master.call(IncidentServiceGrpc::newBlockingStub, stub -> stub.listIncidents(request)));
            case SILENCES ->
                new Pages<>(
                        ListSilencesRequest.newBuilder().setDatasetName(dataset).build(),
                        request ->
                                master.call(SilenceServiceGrpc::newBlockingStub, stub -> stub.listSilences(request)));
            case ALERT_RULES ->
                new Pages<>(
                        ListAlertRulesRequest.getDefaultInstance(),
                        request -> master.call(
                                AlertRuleServiceGrpc::newBlockingStub, stub -> stub.listAlertRules(request)));
            case WORKERS ->
                new Pages<>(
                        ListWorkersRequest.getDefaultInstance(),
                        request -> master.call(TaskServiceGrpc::newBlockingStub, stub -> stub.listWorkers(request)));
        };
    }

    static Pages<ListResultsRequest> results(Master master, ListResultsRequest first) {
        return new Pages<>(
                first, request -> master.call(ResultServiceGrpc::newBlockingStub, stub -> stub.listResults(request)));
    }

    /** As it is typed, for the help and for errors. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
