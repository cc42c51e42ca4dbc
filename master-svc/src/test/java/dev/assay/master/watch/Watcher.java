package dev.assay.master.watch;

import static org.awaitility.Awaitility.await;

import dev.assay.v1.ResultServiceGrpc.ResultServiceStub;
import dev.assay.v1.WatchResultsRequest;
import dev.assay.v1.WatchResultsResponse;
import io.grpc.Status;
import io.grpc.stub.ClientCallStreamObserver;
import io.grpc.stub.ClientResponseObserver;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A client of {@code WatchResults} that reads a message only when a test asks for one. */
final class Watcher implements ClientResponseObserver<WatchResultsRequest, WatchResultsResponse>, AutoCloseable {
    private final BlockingQueue<WatchResultsResponse> messages = new LinkedBlockingQueue<>();
    private final CompletableFuture<Status> end = new CompletableFuture<>();
    private ClientCallStreamObserver<WatchResultsRequest> call;
    private String cursor = "";

    private Watcher() {}

    static Watcher open(ResultServiceStub stub, WatchResultsRequest.Builder request) {
        Watcher watcher = new Watcher();
        stub.watchResults(request.build(), watcher);
        return watcher;
    }

    WatchResultsResponse next() {
        call.request(1);
        WatchResultsResponse message = await().atMost(Duration.ofSeconds(30))
                .pollInterval(Duration.ofMillis(2))
                .failFast(() -> end.isDone() && messages.isEmpty())
                .until(messages::poll, Objects::nonNull);
        cursor = message.getCursor();
        return message;
    }

    List<Long> nextIds(int count) {
        return Stream.generate(this::next)
                .filter(WatchResultsResponse::hasResult)
                .limit(count)
                .map(message -> message.getResult().getId())
                .toList();
    }

    String cursor() {
        return cursor;
    }

    /** Reads to the stream's end. */
    Status end() {
        call.request(Integer.MAX_VALUE);
        return end.orTimeout(30, TimeUnit.SECONDS).join();
    }

    long unreadCount() {
        return messages.size();
    }

    @Override
    public void beforeStart(ClientCallStreamObserver<WatchResultsRequest> started) {
        call = started;
        call.disableAutoRequestWithInitial(0);
    }

    @Override
    public void onNext(WatchResultsResponse message) {
        messages.add(message);
    }

    @Override
    public void onError(Throwable failure) {
        end.complete(Status.fromThrowable(failure));
    }

    @Override
    public void onCompleted() {
        end.complete(Status.OK);
    }

    @Override
    public void close() {
        call.cancel("the test is over", null);
    }
}
