package dev.assay.master.access;

import io.grpc.ServerCall;
import io.grpc.Status;
import io.smallrye.mutiny.Uni;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps a call's events while its token is looked up. At most one message is requested meanwhile. */
final class HeldListener<Q> extends ServerCall.Listener<Q> {
    private final List<Consumer<ServerCall.Listener<Q>>> held = new ArrayList<>();
    private final CompletableFuture<Q> first = new CompletableFuture<>();
    private ServerCall.@Nullable Listener<Q> target;

    Uni<Q> firstMessage() {
        return Uni.createFrom().completionStage(first);
    }

    synchronized void release(ServerCall.Listener<Q> listener) {
        // By index, since handling one event can add the next.
        for (int index = 0; index < held.size(); index++) {
            held.get(index).accept(listener);
        }
        held.clear();
        target = listener;
    }

    @Override
    public void onMessage(Q message) {
        pass(listener -> listener.onMessage(message));
        first.complete(message);
    }

    @Override
    public void onHalfClose() {
        pass(ServerCall.Listener::onHalfClose);
        endWithoutMessage();
    }

    @Override
    public void onCancel() {
        pass(ServerCall.Listener::onCancel);
        endWithoutMessage();
    }

    @Override
    public void onComplete() {
        pass(ServerCall.Listener::onComplete);
    }

    @Override
    public void onReady() {
        pass(ServerCall.Listener::onReady);
    }

    private void endWithoutMessage() {
        if (!first.isDone()) {
            first.completeExceptionally(
                    Status.CANCELLED.withDescription("the call had no request").asRuntimeException());
        }
    }

    private synchronized void pass(Consumer<ServerCall.Listener<Q>> event) {
        if (target == null) {
            held.add(event);
        } else {
            event.accept(target);
        }
    }
}
