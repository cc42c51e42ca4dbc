package dev.assay.worker.lease;

import static java.util.Objects.requireNonNull;

import dev.assay.v1.WorkRequest;
import dev.assay.v1.WorkResponse;
import io.grpc.Status;
import io.grpc.stub.ClientCallStreamObserver;
import io.grpc.stub.ClientResponseObserver;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One call of {@code Work}. It is used and heard on one thread, and falls silent once it has ended. */
final class LeaseStream implements ClientResponseObserver<WorkRequest, WorkResponse> {
    private final Executor thread;
    private final Consumer<WorkResponse> onMessage;
    private final Consumer<String> onEnd;
    private @Nullable ClientCallStreamObserver<WorkRequest> requests;
    private boolean leaving;
    private boolean ended;

    LeaseStream(Executor thread, Consumer<WorkResponse> onMessage, Consumer<String> onEnd) {
        this.thread = thread;
        this.onMessage = onMessage;
        this.onEnd = onEnd;
    }

    void send(WorkRequest.Builder request) {
        if (!ended && !leaving) {
            requireNonNull(requests).onNext(request.build());
        }
    }

    /** Says goodbye, and goes on listening until the master ends the stream. */
    void leave() {
        if (!ended && !leaving) {
            leaving = true;
            requireNonNull(requests).onCompleted();
        }
    }

    boolean isLeaving() {
        return leaving;
    }

    /** Says goodbye. The end is not announced. */
    void close() {
        leave();
        ended = true;
    }

    /** Gives up on the master, and announces the end. */
    void abandon(String reason) {
        requireNonNull(requests).cancel(reason, null);
        end(reason);
    }

    @Override
    public void beforeStart(ClientCallStreamObserver<WorkRequest> call) {
        requests = call;
    }

    @Override
    public void onNext(WorkResponse message) {
        thread.execute(() -> {
            if (!ended) {
                onMessage.accept(message);
            }
        });
    }

    @Override
    public void onError(Throwable failure) {
        thread.execute(() -> end(Master.describe(Status.fromThrowable(failure))));
    }

    @Override
    public void onCompleted() {
        thread.execute(() -> end("it ended the stream"));
    }

    private void end(String reason) {
        if (!ended) {
            ended = true;
            onEnd.accept(reason);
        }
    }
}
