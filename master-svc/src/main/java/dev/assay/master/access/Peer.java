package dev.assay.master.access;

import static java.util.Objects.requireNonNull;

import io.grpc.Context;
import io.grpc.Contexts;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.quarkus.grpc.GlobalInterceptor;
import io.vertx.core.Vertx;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.spi.Prioritized;

/** The client's end of a call. Quarkus's stubs neither wait for a slow one nor notice a dropped connection. */
public final class Peer {
    private static final Context.Key<Peer> KEY = Context.key("peer");

    private final ServerCall<?, ?> call;
    private final RoutingContext exchange;

    private Peer(ServerCall<?, ?> call, RoutingContext exchange) {
        this.call = call;
        this.exchange = exchange;
    }

    static Peer current() {
        return requireNonNull(KEY.get(), "no peer: this is not an RPC's own thread");
    }

    /** False while what was sent still waits for the client to read it. */
    public boolean isReady() {
        return call.isReady();
    }

    boolean isGone() {
        return call.isCancelled() || exchange.response().closed();
    }

    /** Gives each call its peer. */
    @GlobalInterceptor
    @ApplicationScoped
    static class Interceptor implements ServerInterceptor, Prioritized {
        @Override
        public <Q, R> ServerCall.Listener<Q> interceptCall(
                ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
            RoutingContext exchange = Vertx.currentContext().getLocal(RoutingContext.class.getName());
            return Contexts.interceptCall(
                    Context.current().withValue(KEY, new Peer(call, exchange)), call, headers, next);
        }

        // Ahead of the token's look-up, after which Quarkus has taken the exchange out of the Vert.x context.
        @Override
        public int getPriority() {
            return 1;
        }
    }
}
