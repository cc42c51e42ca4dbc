package dev.assay.cli.bench;

import dev.assay.cli.CommandFailure;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.netty.NettyChannelBuilder;
import io.grpc.stub.MetadataUtils;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioSocketChannel;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Workers that do no work. Each has a connection and a stream of its own, and all share one thread. */
final class IdleFleet implements AutoCloseable {
    private static final int CONNECTING_AT_ONCE = 200;
    private static final Duration POLL = Duration.ofMillis(5);

    private final EventLoopGroup thread = new NioEventLoopGroup(1);
    private final List<ManagedChannel> channels = new ArrayList<>();
    private final List<IdleWorker> workers = new ArrayList<>();
    private final IdleWorker.Tally tally = new IdleWorker.Tally();

    IdleFleet connect(BenchMaster master, int size, int capacity) throws SQLException, InterruptedException {
        Metadata headers = new Metadata();
        headers.put(
                Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER), "Bearer " + master.workerToken());
        for (int number = 1; number <= size; number++) {
            ManagedChannel channel = NettyChannelBuilder.forAddress(
                            new InetSocketAddress(InetAddress.getLoopbackAddress(), master.port()))
                    .usePlaintext()
                    .eventLoopGroup(thread)
                    .channelType(NioSocketChannel.class)
                    .directExecutor()
                    .disableRetry()
                    .intercept(MetadataUtils.newAttachHeadersInterceptor(headers))
                    .build();
            channels.add(channel);
            IdleWorker worker = new IdleWorker("worker-" + number, capacity, thread, tally);
            workers.add(worker);
            thread.execute(() -> worker.connect(channel));
            int opened = number;
            if (number % CONNECTING_AT_ONCE == 0 || number == size) {
                await("the workers to connect", () -> tally.welcomed.get() >= opened);
            }
        }
        return this;
    }

    IdleWorker.Tally tally() {
        return tally;
    }

    /** Grants all credits. */
    void open() {
        thread.execute(() -> workers.forEach(IdleWorker::open));
    }

    /** Does the runs that wait in the queue, and then takes no more. */
    Latencies drain(int runs) throws SQLException, InterruptedException {
        Latencies stored = new Latencies();
        tally.stored = stored;
        open();
        await("the runs to end", () -> stored.count() >= runs);
        return stored;
    }

    /** Takes back all credits. A heartbeat's reply shows that the master has heard. */
    void pause() throws SQLException, InterruptedException {
        thread.execute(() -> workers.forEach(IdleWorker::pause));
        Thread.sleep(100);
        await("the workers to pause", () -> workers.stream().allMatch(IdleWorker::isAnswered));
    }

    void await(String what, BooleanSupplier condition) throws SQLException, InterruptedException {
        Waiting.until(what, POLL, () -> {
            String failure = tally.failure;
            if (failure != null) {
                throw new CommandFailure(failure);
            }
            return condition.getAsBoolean();
        });
    }

    @Override
    public void close() {
        channels.forEach(ManagedChannel::shutdownNow);
        thread.shutdownGracefully(200, 10_000, TimeUnit.MILLISECONDS).awaitUninterruptibly();
    }
}
