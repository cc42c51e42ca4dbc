package dev.assay.worker;

import com.google.protobuf.util.Durations;
import dev.assay.v1.HeartbeatReply;
import dev.assay.v1.Job;
import dev.assay.v1.Lease;
import dev.assay.v1.LeaseKey;
import dev.assay.v1.LeaseServiceGrpc;
import dev.assay.v1.Receipt;
import dev.assay.v1.ReceiptBatch;
import dev.assay.v1.ReportRequest;
import dev.assay.v1.ReportResponse;
import dev.assay.v1.Welcome;
import dev.assay.v1.WorkRequest;
import dev.assay.v1.WorkResponse;
import io.grpc.Metadata;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.Status;
import io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** The master's end of the lease protocol, over a real socket, moved by a test. */
public final class LeaseServer implements AutoCloseable {
    public static final String TOKEN = "the-worker-token-of-the-tests";

    private static final int MAX_REPORT_BYTES = 2 * 1024 * 1024;
    private static final Metadata.Key<String> AUTHORIZATION =
            Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER);

    public final List<WorkRequest> heard = new CopyOnWriteArrayList<>();
    /** Every report that arrived, acknowledged or not. */
    public final List<ReportRequest> attempts = new CopyOnWriteArrayList<>();

    public final Set<LeaseKey> lost = ConcurrentHashMap.newKeySet();
    public final AtomicInteger credits = new AtomicInteger();
    public final AtomicInteger refusedCalls = new AtomicInteger();
    public volatile Function<ReportRequest, Status> verdict = report -> Status.OK;
    public volatile boolean answersHeartbeats = true;

    /** Runs when the worker has ended its half of a stream, and this half is still open. */
    public volatile Runnable onGoodbye = () -> {};

    /** Whether the next stream is told that it may carry reports. Otherwise this is a master of the first release. */
    public volatile boolean takesReports;

    private final List<ReportRequest> acknowledged = new CopyOnWriteArrayList<>();
    private final AtomicInteger jobIds = new AtomicInteger();
    private StreamObserver<WorkResponse> stream;
    private Server server;
    private int port;

    public LeaseServer() {
        start();
    }

    public static ConditionFactory await() {
        return Awaitility.await()
                .atMost(Duration.ofMinutes(1))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(10));
    }

    public String address() {
        return "127.0.0.1:" + port;
    }

    /** Listens again, on the same port. */
    public void start() {
        try {
            server = NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), port))
                    .maxInboundMessageSize(MAX_REPORT_BYTES)
                    .addService(new Service())
                    .intercept(new TokenCheck())
                    .build()
                    .start();
            port = server.getPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Waits for a credit, and spends it. */
    public LeaseKey lease(Job.Builder job) {
        await().until(() -> credits.get() > 0);
        credits.decrementAndGet();
        return leaseWithoutCredit(job);
    }

    public LeaseKey leaseWithoutCredit(Job.Builder job) {
        LeaseKey key = LeaseKey.newBuilder()
                .setJobId(jobIds.incrementAndGet())
                .setFencingToken(1)
                .build();
        send(WorkResponse.newBuilder().setLease(Lease.newBuilder().setKey(key).setJob(job)));
        return key;
    }

    public List<ReportRequest> reports(LeaseKey key) {
        return acknowledged.stream()
                .filter(report -> report.getKey().equals(key))
                .toList();
    }

    /** All that has been acknowledged of a job, as one report. */
    public ReportRequest soFar(LeaseKey key) {
        ReportRequest.Builder merged = ReportRequest.newBuilder();
        reports(key).forEach(merged::mergeFrom);
        return merged.build();
    }

    public ReportRequest awaitEnd(LeaseKey key) {
        return await().until(() -> soFar(key), report -> report.getEndCase() != ReportRequest.EndCase.END_NOT_SET);
    }

    public ReportRequest execute(Job.Builder job) {
        return awaitEnd(lease(job));
    }

    @Override
    public void close() {
        server.shutdownNow();
        await().until(server::isTerminated);
        credits.set(0);
    }

    private synchronized void send(WorkResponse.Builder response) {
        stream.onNext(response.build());
    }

    private synchronized void hear(WorkRequest request, StreamObserver<WorkResponse> from) {
        if (request.hasHello()) {
            stream = from;
            credits.set(0);
            send(WorkResponse.newBuilder()
                    .setWelcome(Welcome.newBuilder()
                            .setHeartbeatInterval(Durations.fromMillis(50))
                            .setTakesReports(takesReports)));
        } else if (request.hasCredits()) {
            credits.addAndGet(request.getCredits());
        } else if (request.hasReports()) {
            request.getReports()
                    .getReportsList()
                    .forEach(report -> send(WorkResponse.newBuilder()
                            .setReceipts(ReceiptBatch.newBuilder()
                                    .addReceipts(Receipt.newBuilder()
                                            .setKey(report.getKey())
                                            .setSequence(report.getSequence())
                                            .setIsStored(take(report).isOk())))));
        } else if (request.hasDrain()) {
            credits.set(0);
        } else if (answersHeartbeats) {
            List<LeaseKey> gone = request.getHeartbeat().getLeasesList().stream()
                    .filter(lost::contains)
                    .toList();
            send(WorkResponse.newBuilder()
                    .setHeartbeatReply(HeartbeatReply.newBuilder().addAllLost(gone)));
        }
        heard.add(request);
    }

    private Status take(ReportRequest report) {
        attempts.add(report);
        Status status = verdict.apply(report);
        if (status.isOk() && !acknowledged.contains(report)) {
            acknowledged.add(report);
        }
        return status;
    }

    private final class Service extends LeaseServiceGrpc.LeaseServiceImplBase {
        @Override
        public StreamObserver<WorkRequest> work(StreamObserver<WorkResponse> responses) {
            return new StreamObserver<>() {
                @Override
                public void onNext(WorkRequest request) {
                    hear(request, responses);
                }

                @Override
                public void onError(Throwable failure) {}

                @Override
                public void onCompleted() {
                    onGoodbye.run();
                    responses.onCompleted();
                }
            };
        }

        @Override
        public void report(ReportRequest report, StreamObserver<ReportResponse> response) {
            Status status = take(report);
            if (!status.isOk()) {
                response.onError(status.asRuntimeException());
                return;
            }
            response.onNext(ReportResponse.getDefaultInstance());
            response.onCompleted();
        }
    }

    private final class TokenCheck implements ServerInterceptor {
        @Override
        public <Q, R> ServerCall.Listener<Q> interceptCall(
                ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
            if (("Bearer " + TOKEN).equals(headers.get(AUTHORIZATION))) {
                return next.startCall(call, headers);
            }
            refusedCalls.incrementAndGet();
            call.close(Status.UNAUTHENTICATED, new Metadata());
            return new ServerCall.Listener<>() {};
        }
    }
}
