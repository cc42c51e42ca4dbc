package dev.assay.cli.bench;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.Empty;
import dev.assay.v1.CheckJob;
import dev.assay.v1.Drain;
import dev.assay.v1.Heartbeat;
import dev.assay.v1.Hello;
import dev.assay.v1.Lease;
import dev.assay.v1.LeaseKey;
import dev.assay.v1.LeaseServiceGrpc;
import dev.assay.v1.Receipt;
import dev.assay.v1.ReportBatch;
import dev.assay.v1.ReportRequest;
import dev.assay.v1.Result;
import dev.assay.v1.ResultDetail;
import dev.assay.v1.TaskOutcome;
import dev.assay.v1.WorkRequest;
import dev.assay.v1.WorkResponse;
import io.grpc.Channel;
import io.grpc.stub.StreamObserver;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Says what a real worker says, but passes every check at once. It is used on one thread. */
final class IdleWorker implements StreamObserver<WorkResponse> {
    private final Hello hello;
    private final ScheduledExecutorService thread;
    private final Tally tally;
    private final Map<LeaseKey, Long> leasedAt = new HashMap<>();
    private final AtomicInteger unansweredHeartbeats = new AtomicInteger();
    private @Nullable StreamObserver<WorkRequest> requests;
    private Future<?> heartbeats = CompletableFuture.completedFuture(null);

    IdleWorker(String name, int capacity, ScheduledExecutorService thread, Tally tally) {
        this.hello = Hello.newBuilder()
                .setWorkerName(name)
                .setCapacity(capacity)
                .setTakesLeaseBatches(true)
                .build();
        this.thread = thread;
        this.tally = tally;
    }

    void connect(Channel channel) {
        requests = LeaseServiceGrpc.newStub(channel).work(this);
        send(WorkRequest.newBuilder().setHello(hello));
    }

    void open() {
        send(WorkRequest.newBuilder().setCredits(hello.getCapacity()));
    }

    void pause() {
        send(WorkRequest.newBuilder().setDrain(Drain.getDefaultInstance()));
        heartbeat();
    }

    boolean isAnswered() {
        return unansweredHeartbeats.get() == 0;
    }

    @Override
    public void onNext(WorkResponse message) {
        switch (message.getKindCase()) {
            case WELCOME -> {
                long millis = TimeUnit.SECONDS.toMillis(
                        message.getWelcome().getHeartbeatInterval().getSeconds());
                heartbeats = thread.scheduleWithFixedDelay(this::heartbeat, 0, millis, TimeUnit.MILLISECONDS);
                tally.welcomed.incrementAndGet();
            }
            case LEASE -> answer(List.of(message.getLease()));
            case LEASES -> answer(message.getLeases().getLeasesList());
            case RECEIPTS -> forget(message.getReceipts().getReceiptsList());
            case HEARTBEAT_REPLY -> {
                unansweredHeartbeats.set(0);
                tally.heartbeatReplies.incrementAndGet();
            }
            case KIND_NOT_SET -> tally.failure = "the master sent a message of an unknown kind";
        }
    }

    @Override
    public void onError(Throwable failure) {
        heartbeats.cancel(false);
        tally.failure = "a worker's stream broke: " + failure.getMessage();
    }

    @Override
    public void onCompleted() {
        heartbeats.cancel(false);
        tally.failure = "the master ended a worker's stream";
    }

    private void heartbeat() {
        unansweredHeartbeats.incrementAndGet();
        send(WorkRequest.newBuilder().setHeartbeat(Heartbeat.newBuilder().addAllLeases(leasedAt.keySet())));
    }

    private void answer(List<Lease> leases) {
        ReportBatch.Builder reports = ReportBatch.newBuilder();
        for (Lease lease : leases) {
            tally.onLease.run();
            leasedAt.put(lease.getKey(), System.nanoTime());
            reports.addReports(report(lease));
        }
        send(WorkRequest.newBuilder().setReports(reports));
    }

    private void forget(List<Receipt> receipts) {
        send(WorkRequest.newBuilder().setCredits(receipts.size()));
        for (Receipt receipt : receipts) {
            if (!receipt.getIsStored()) {
                tally.failure = "the master refused the report of job "
                        + receipt.getKey().getJobId();
            }
            tally.stored.addSince(requireNonNull(leasedAt.remove(receipt.getKey())));
        }
    }

    private static ReportRequest report(Lease lease) {
        CheckJob job = lease.getJob().getRunChecks();
        String from = " FROM `" + job.getDataset().getDbName() + "`.`"
                + job.getDataset().getTableName() + "`";
        ReportRequest.Builder report = ReportRequest.newBuilder()
                .setKey(lease.getKey())
                .setSequence(1)
                .addStatements(
                        "SELECT " + "COUNT(CASE WHEN `column_0` IS NULL THEN 1 END), ".repeat(job.getTasksCount())
                                + "COUNT(*)" + from)
                .setFinished(Empty.getDefaultInstance());
        Result result = Result.newBuilder()
                .setState(Result.State.PASS)
                .setResultValue(0)
                .setCheckAttribute("= 0")
                .setDetail(ResultDetail.newBuilder()
                        .setFailedRowsSql("SELECT *" + from + " WHERE `column_0` IS NULL")
                        .addFailBounds(0))
                .build();
        job.getTasksList()
                .forEach(task -> report.addTaskOutcomes(TaskOutcome.newBuilder()
                        .setTaskId(task.getTaskId())
                        .addResults(result)
                        .addStatementIndexes(0)));
        return report.build();
    }

    private void send(WorkRequest.Builder request) {
        requireNonNull(requests).onNext(request.build());
    }

    /** What a fleet's workers have seen. */
    static final class Tally {
        final AtomicInteger welcomed = new AtomicInteger();
        final AtomicInteger heartbeatReplies = new AtomicInteger();
        /** For each run, from its lease to the receipt for its report. */
        volatile Latencies stored = new Latencies();

        volatile Runnable onLease = () -> {};
        volatile @Nullable String failure;
    }
}
