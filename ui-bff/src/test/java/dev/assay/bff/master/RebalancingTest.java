package dev.assay.bff.master;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.v1.LeaseServiceGrpc;
import dev.assay.v1.ReportRequest;
import dev.assay.v1.ReportResponse;
import io.grpc.Attributes;
import io.grpc.ManagedChannel;
import io.grpc.Server;
import io.grpc.ServerTransportFilter;
import io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class RebalancingTest {
    private static final Duration INTERVAL = Duration.ofMinutes(2);

    private final AtomicInteger connections = new AtomicInteger();
    private final BlockingQueue<StreamObserver<ReportResponse>> unanswered = new LinkedBlockingQueue<>();
    private final AtomicLong nanos = new AtomicLong();

    @Test
    void afterTheIntervalCallsTakeANewConnectionAndOneUnderWayFinishes()
            throws IOException, InterruptedException, ExecutionException {
        Server server = startServer();
        ManagedChannel channel = NettyChannelBuilder.forAddress("127.0.0.1", server.getPort())
                .usePlaintext()
                .build();
        try {
            Rebalancing rebalancing = new Rebalancing(channel, INTERVAL, nanos::get);
            Future<ReportResponse> slow = call(channel);
            StreamObserver<ReportResponse> slowReply = unanswered.take();

            nanos.set(INTERVAL.toNanos() - 1);
            rebalancing.moveIfDue();
            callAndAnswer(channel);
            assertThat(connections).hasValue(1);

            nanos.incrementAndGet();
            rebalancing.moveIfDue();
            assertThat(rebalancing.isConnected()).isTrue();
            callAndAnswer(channel);
            assertThat(connections).hasValue(2);
            answer(slowReply);
            assertThat(slow.get()).isEqualTo(ReportResponse.getDefaultInstance());
        } finally {
            channel.shutdownNow();
            server.shutdownNow();
        }
    }

    private void callAndAnswer(ManagedChannel channel) throws InterruptedException, ExecutionException {
        Future<ReportResponse> reply = call(channel);
        answer(unanswered.take());
        reply.get();
    }

    private static Future<ReportResponse> call(ManagedChannel channel) {
        return LeaseServiceGrpc.newFutureStub(channel).report(ReportRequest.getDefaultInstance());
    }

    private static void answer(StreamObserver<ReportResponse> reply) {
        reply.onNext(ReportResponse.getDefaultInstance());
        reply.onCompleted();
    }

    private Server startServer() throws IOException {
        return NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
                .addService(new LeaseServiceGrpc.LeaseServiceImplBase() {
                    @Override
                    public void report(ReportRequest request, StreamObserver<ReportResponse> reply) {
                        unanswered.add(reply);
                    }
                })
                .addTransportFilter(new ServerTransportFilter() {
                    @Override
                    public Attributes transportReady(Attributes attributes) {
                        connections.incrementAndGet();
                        return attributes;
                    }
                })
                .build()
                .start();
    }
}
