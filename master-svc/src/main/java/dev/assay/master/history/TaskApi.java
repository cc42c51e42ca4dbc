package dev.assay.master.history;

import dev.assay.master.rpc.Page;
import dev.assay.master.rpc.Slice;
import dev.assay.master.rpc.Times;
import dev.assay.metadata.database.Transactions;
import dev.assay.metadata.history.FleetReader;
import dev.assay.metadata.history.TaskReader;
import dev.assay.metadata.queue.WorkerRow;
import dev.assay.metadata.run.TaskRow;
import dev.assay.v1.ListTasksRequest;
import dev.assay.v1.ListTasksResponse;
import dev.assay.v1.ListWorkersRequest;
import dev.assay.v1.ListWorkersResponse;
import dev.assay.v1.Task;
import dev.assay.v1.TaskService;
import dev.assay.v1.Worker;
import io.quarkus.grpc.GrpcService;
import io.smallrye.mutiny.Uni;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** The RPCs that read tasks and workers. */
@GrpcService
public class TaskApi implements TaskService {
    private final TaskReader tasks;
    private final FleetReader fleet;
    private final Listings listings;
    private final Transactions transactions;
    private final Duration leaseDuration;

    TaskApi(
            TaskReader tasks,
            FleetReader fleet,
            Listings listings,
            Transactions transactions,
            @ConfigProperty(name = "assay.lease-duration") Duration leaseDuration) {
        this.tasks = tasks;
        this.fleet = fleet;
        this.listings = listings;
        this.transactions = transactions;
        this.leaseDuration = leaseDuration;
    }

    @Override
    public Uni<ListTasksResponse> listTasks(ListTasksRequest request) {
        Page page = Page.of(request.getPageSize(), request.getPageToken());
        List<Task.State> states = Listings.states(request.getStatesList());
        return listings.ofDataset(
                        request.getDatasetName(),
                        datasetId ->
                                tasks.page(datasetId, request.getRunId(), states, page.beforeId(), page.size() + 1))
                .map(found -> Slice.byId(page, found.stream().map(TaskApi::task).toList(), Task::getId))
                .map(slice -> ListTasksResponse.newBuilder()
                        .addAllTasks(slice.records())
                        .setNextPageToken(slice.nextPageToken())
                        .build());
    }

    @Override
    public Uni<ListWorkersResponse> listWorkers(ListWorkersRequest request) {
        Page page = Page.of(request.getPageSize(), request.getPageToken());
        return transactions.run(() -> fleet.alive(leaseDuration, page.offset(), page.size() + 1)
                .chain(alive -> fleet.countLeasesByWorker().map(leases -> workers(page, alive, leases)))
                .chain(reply -> fleet.countQueuedJobs()
                        .map(queued -> reply.setQueuedJobCount(queued).build())));
    }

    private static ListWorkersResponse.Builder workers(Page page, List<WorkerRow> alive, Map<String, Integer> leases) {
        Slice<Worker> slice = Slice.byOffset(
                page,
                alive.stream()
                        .map(row -> worker(row, leases.getOrDefault(row.name, 0)))
                        .toList());
        return ListWorkersResponse.newBuilder()
                .addAllWorkers(slice.records())
                .setNextPageToken(slice.nextPageToken())
                .setRunningJobCount(
                        leases.values().stream().mapToInt(Integer::intValue).sum());
    }

    private static Worker worker(WorkerRow row, int leases) {
        return Worker.newBuilder()
                .setName(row.name)
                .setCapacity(row.capacity)
                .addAllLabels(row.labels)
                .setRunningJobCount(leases)
                .setStartTime(Times.timestamp(row.startedAt))
                .setLastSeenTime(Times.timestamp(row.lastSeenAt))
                .build();
    }

    private static Task task(TaskReader.Triggered found) {
        TaskRow row = found.task().row();
        Task.Builder task = Task.newBuilder()
                .setId(row.id)
                .setDatasetName(found.task().datasetName())
                .setCheckName(found.task().checkName())
                .setExecutionDate(Times.timestamp(row.executionDate))
                .setWeight(row.weight)
                .setOwner(row.owner)
                .setState(row.state)
                .setRetryNumber(row.retryNumber)
                .setError(row.error)
                .setRunId(row.runId)
                .setCheckId(row.checkId)
                .setTrigger(found.trigger())
                .setWorkerName(row.workerName);
        Times.setIfPresent(row.startDate, task::setStartDate);
        Times.setIfPresent(row.endDate, task::setEndDate);
        return task.build();
    }
}
