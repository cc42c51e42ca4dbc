package dev.assay.master.access;

import io.grpc.ServerCall;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps a call's events while its token is looked up. No message is requested meanwhile, so they are few. */
final class HeldListener<Q> extends ServerCall.Listener<Q> {
    private final List<Consumer<ServerCall.Listener<Q>>> held = new ArrayList<>();
    private ServerCall.@Nullable Listener<Q> target;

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
    }

    @Override
    public void onHalfClose() {
        pass(ServerCall.Listener::onHalfClose);
    }

    @Override
    public void onCancel() {
        pass(ServerCall.Listener::onCancel);
    }

    @Override
    public void onComplete() {
        pass(ServerCall.Listener::onComplete);
    }

    @Override
    public void onReady() {
        pass(ServerCall.Listener::onReady);
    }

    private synchronized void pass(Consumer<ServerCall.Listener<Q>> event) {
        if (target == null) {
            held.add(event);
        } else {
            event.accept(target);
        }
    }
}
