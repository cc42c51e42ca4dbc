package dev.assay.master.access;

import dev.assay.master.rpc.Failures;
import dev.assay.v1.Access;
import io.grpc.Context;
import io.grpc.Contexts;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.quarkus.grpc.GlobalInterceptor;
import io.vertx.core.Vertx;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.concurrent.Executor;

/** The one gate before every RPC. A call starts only once its credential has met the RPC's rule. */
@GlobalInterceptor
@ApplicationScoped
class AccessInterceptor implements ServerInterceptor {
    private static final Metadata.Key<String> AUTHORIZATION =
            Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER);

    private final Authenticator authenticator;
    private final Vertx vertx;

    AccessInterceptor(Authenticator authenticator, Vertx vertx) {
        this.authenticator = authenticator;
        this.vertx = vertx;
    }

    @Override
    public <Q, R> ServerCall.Listener<Q> interceptCall(
            ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
        Access rule = AccessRules.of(call.getMethodDescriptor());
        if (rule == Access.ACCESS_PUBLIC) {
            return next.startCall(call, headers);
        }
        io.vertx.core.Context home = vertx.getOrCreateContext();
        Executor callThread = task -> home.runOnContext(ignored -> task.run());
        HeldListener<Q> listener = new HeldListener<>();
        authenticator
                .admit(rule, headers.get(AUTHORIZATION), Context.current())
                .emitOn(callThread)
                .invoke(admitted -> listener.release(Contexts.interceptCall(admitted, call, headers, next)))
                .subscribe()
                .with(ignored -> {}, failure -> {
                    listener.release(new ServerCall.Listener<>() {});
                    Failures.close(call, failure);
                });
        return listener;
    }
}
