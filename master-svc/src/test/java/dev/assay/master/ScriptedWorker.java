package dev.assay.master;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.protobuf.Empty;
import dev.assay.v1.Heartbeat;
import dev.assay.v1.HeartbeatReply;
import dev.assay.v1.Hello;
import dev.assay.v1.Job;
import dev.assay.v1.JobFailure;
import dev.assay.v1.JobOutput;
import dev.assay.v1.Lease;
import dev.assay.v1.LeaseKey;
import dev.assay.v1.LeaseServiceGrpc;
import dev.assay.v1.Problem;
import dev.assay.v1.Receipt;
import dev.assay.v1.ReportBatch;
import dev.assay.v1.ReportRequest;
import dev.assay.v1.Result;
import dev.assay.v1.ResultDetail;
import dev.assay.v1.Table;
import dev.assay.v1.TaskDefinition;
import dev.assay.v1.TaskOutcome;
import dev.assay.v1.WorkRequest;
import dev.assay.v1.WorkResponse;
import io.grpc.stub.StreamObserver;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** The worker's end of a real lease stream, moved one step at a time by a test. */
public final class ScriptedWorker implements AutoCloseable {
    private final LeaseServiceGrpc.LeaseServiceBlockingStub reports;
    private final StreamObserver<WorkRequest> requests;
    private final BlockingQueue<Lease> leases = new LinkedBlockingQueue<>();
    private final BlockingQueue<HeartbeatReply> replies = new LinkedBlockingQueue<>();
    private final BlockingQueue<Receipt> receipts = new LinkedBlockingQueue<>();
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private final AtomicInteger sequence = new AtomicInteger();

    public ScriptedWorker(Api api, String... labels) {
        reports = api.worker(LeaseServiceGrpc::newBlockingStub);
        requests = api.worker(LeaseServiceGrpc::newStub).work(new StreamObserver<>() {
            @Override
            public void onNext(WorkResponse response) {
                if (response.hasLease()) {
                    leases.add(response.getLease());
                } else if (response.hasReceipts()) {
                    receipts.addAll(response.getReceipts().getReceiptsList());
                } else if (response.hasHeartbeatReply()) {
                    replies.add(response.getHeartbeatReply());
                }
            }

            @Override
            public void onError(Throwable failure) {
                ended.completeExceptionally(failure);
            }

            @Override
            public void onCompleted() {
                ended.complete(null);
            }
        });
        requests.onNext(WorkRequest.newBuilder()
                .setHello(Hello.newBuilder()
                        .setWorkerName(Api.unique("worker"))
                        .setCapacity(100)
                        .addAllLabels(List.of(labels)))
                .build());
    }

    public static TaskOutcome outcome(TaskDefinition task, Result.State state, double value) {
        return TaskOutcome.newBuilder()
                .setTaskId(task.getTaskId())
                .addResults(Result.newBuilder()
                        .setState(state)
                        .setResultValue(value)
                        .setDetail(ResultDetail.newBuilder().setSql("SELECT 1")))
                .build();
    }

    public void grant(int credits) {
        requests.onNext(WorkRequest.newBuilder().setCredits(credits).build());
    }

    public Lease next() {
        return take(leases);
    }

    public Lease lease() {
        grant(1);
        return next();
    }

    /** Returns the leases that are lost. */
    public List<LeaseKey> heartbeat(Lease... held) {
        requests.onNext(WorkRequest.newBuilder()
                .setHeartbeat(Heartbeat.newBuilder()
                        .addAllLeases(Stream.of(held).map(Lease::getKey).toList()))
                .build());
        return take(replies).getLostList();
    }

    public ReportRequest.Builder about(Lease lease) {
        return ReportRequest.newBuilder().setKey(lease.getKey()).setSequence(sequence.incrementAndGet());
    }

    public void send(ReportRequest.Builder report) {
        assertThat(reports.report(report.build())).isNotNull();
    }

    /** Sends the reports in one message, and returns for each whether it was stored. */
    public List<Boolean> stream(ReportRequest.Builder... batch) {
        sendOnStream(batch);
        return Stream.generate(this::receipt)
                .limit(batch.length)
                .sorted(Comparator.comparing(Receipt::getSequence))
                .map(Receipt::getIsStored)
                .toList();
    }

    public void sendOnStream(ReportRequest.Builder... batch) {
        ReportBatch.Builder message = ReportBatch.newBuilder();
        Stream.of(batch).forEach(message::addReports);
        requests.onNext(WorkRequest.newBuilder().setReports(message).build());
    }

    public Receipt receipt() {
        return take(receipts);
    }

    /** Gives every task of the run this state, and ends it. */
    public void finish(Lease lease, Result.State state, double value) {
        send(about(lease)
                .addAllTaskOutcomes(lease.getJob().getRunChecks().getTasksList().stream()
                        .map(task -> outcome(task, state, value))
                        .toList())
                .setFinished(Empty.getDefaultInstance()));
    }

    /** Leases the next job, and reports these tables in two parts. */
    public Job answerScan(Table... tables) {
        Lease lease = lease();
        List<Table> all = List.of(tables);
        send(about(lease).setOutput(JobOutput.newBuilder().addAllTables(all.subList(0, all.size() / 2))));
        send(about(lease)
                .setOutput(JobOutput.newBuilder().addAllTables(all.subList(all.size() / 2, all.size())))
                .setFinished(Empty.getDefaultInstance()));
        return lease.getJob();
    }

    public void fail(Lease lease, Problem.Reason reason, String message) {
        send(about(lease)
                .setFailure(JobFailure.newBuilder()
                        .setProblem(Problem.newBuilder().setReason(reason).setMessage(message))
                        .setIsRetryable(reason == Problem.Reason.SOURCE_UNREACHABLE)));
    }

    @Override
    public void close() {
        requests.onCompleted();
        ended.orTimeout(30, TimeUnit.SECONDS).join();
    }

    private static <T> T take(BlockingQueue<T> queue) {
        return await().atMost(Duration.ofSeconds(30))
                .pollInterval(Duration.ofMillis(5))
                .until(queue::poll, Objects::nonNull);
    }
}
