package dev.assay.worker.lease;

import dev.assay.runtime.settings.Environment;
import dev.assay.runtime.tls.MasterAddress;
import dev.assay.v1.LeaseServiceGrpc;
import dev.assay.v1.ReportRequest;
import dev.assay.v1.WorkRequest;
import dev.assay.v1.WorkResponse;
import io.grpc.ClientInterceptor;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.stub.ClientResponseObserver;
import io.grpc.stub.MetadataUtils;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** The connection to whichever master answers at an address. */
public final class Master {

    private static final Pattern TOKEN = Pattern.compile("[!-~]+");

    private static final int MAX_LEASE_BYTES = 128 * 1024 * 1024;
    private static final int REPORT_SECONDS = 30;

    private final MasterAddress address;
    private final ManagedChannel channel;
    private final Duration rebalanceInterval;

    /** Connects to nothing yet. A bad setting throws an {@link IllegalArgumentException} that names its variable. */
    public Master(String address, String token) {
        this(address, token, Duration.ZERO);
    }

    /** The same, but a stream lasts for {@code rebalanceInterval} at most, unless that is zero. */
    public Master(String address, String token, Duration rebalanceInterval) {
        if (rebalanceInterval.isNegative()) {
            throw new IllegalArgumentException("ASSAY_REBALANCE_INTERVAL must be a length of time, or 0 for never");
        }
        this.rebalanceInterval = rebalanceInterval;
        this.address = MasterAddress.of(address, Environment::variable);
        this.channel = this.address
                .channel()
                .maxInboundMessageSize(MAX_LEASE_BYTES)
                .intercept(bearer(token.strip()))
                .build();
    }

    void work(ClientResponseObserver<WorkRequest, WorkResponse> stream) {
        // A new connection skips the channel's own back-off, which grows to minutes, and may reach another master.
        channel.enterIdle();
        LeaseServiceGrpc.newStub(channel).work(stream);
    }

    /** How long to keep a new stream. Chance keeps workers that started together from moving together. */
    long streamLifeMillis() {
        return rebalanceInterval.isZero()
                ? Long.MAX_VALUE
                : (long) (rebalanceInterval.toMillis()
                        * ThreadLocalRandom.current().nextDouble(0.5, 1));
    }

    void report(ReportRequest report) {
        LeaseServiceGrpc.newBlockingStub(channel)
                .withDeadlineAfter(REPORT_SECONDS, TimeUnit.SECONDS)
                .report(report);
    }

    void close() throws InterruptedException {
        try {
            channel.shutdown().awaitTermination(1, TimeUnit.SECONDS);
        } finally {
            channel.shutdownNow();
        }
    }

    @Override
    public String toString() {
        return "the master at " + address;
    }

    /** Why a call failed, for the log. */
    static String describe(Status status) {
        if (status.getCode() == Status.Code.UNAUTHENTICATED || status.getCode() == Status.Code.PERMISSION_DENIED) {
            return String.valueOf(status.getDescription()).contains("ASSAY_TLS_")
                    ? String.valueOf(status.getDescription())
                    : "it refuses this worker's token; ASSAY_WORKER_TOKEN must be the same on both";
        }
        Throwable cause = status.getCause();
        String detail = cause == null ? status.getDescription() : cause.getMessage();
        return detail == null ? status.getCode().name() : status.getCode() + ", " + detail;
    }

    private static ClientInterceptor bearer(String token) {
        if (!TOKEN.matcher(token).matches()) {
            throw new IllegalArgumentException(
                    "ASSAY_WORKER_TOKEN must be set to the master's worker token: printable ASCII, without spaces");
        }
        Metadata headers = new Metadata();
        headers.put(Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER), "Bearer " + token);
        return MetadataUtils.newAttachHeadersInterceptor(headers);
    }
}
