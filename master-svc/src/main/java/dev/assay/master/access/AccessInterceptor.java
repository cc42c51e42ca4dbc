package dev.assay.master.access;

import com.google.protobuf.Message;
import dev.assay.master.rpc.Failures;
import dev.assay.metadata.database.Steps;
import dev.assay.v1.Access;
import io.grpc.Context;
import io.grpc.Contexts;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.quarkus.grpc.GlobalInterceptor;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Vertx;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The one gate before every RPC. A call starts only once its credential has met the RPC's rule. */
@GlobalInterceptor
@ApplicationScoped
class AccessInterceptor implements ServerInterceptor {
    private static final Metadata.Key<String> AUTHORIZATION =
            Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER);

    private final Authenticator authenticator;
    private final SourceLimits limits;
    private final Vertx vertx;

    AccessInterceptor(Authenticator authenticator, SourceLimits limits, Vertx vertx) {
        this.authenticator = authenticator;
        this.limits = limits;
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
                .call(admitted -> withinLimits(Caller.KEY.get(admitted), call, listener, callThread))
                .invoke(admitted -> listener.release(Contexts.interceptCall(admitted, call, headers, next)))
                .subscribe()
                .with(ignored -> {}, failure -> {
                    listener.release(new ServerCall.Listener<>() {});
                    Failures.close(call, failure);
                });
        return listener;
    }

    // A limited editor is judged by the request as well, so it is read before the call starts.
    private <Q> Uni<?> withinLimits(
            @Nullable Caller caller, ServerCall<Q, ?> call, HeldListener<Q> listener, Executor callThread) {
        if (caller == null || caller.onlySources().isEmpty()) {
            return Steps.done();
        }
        call.request(1);
        return listener.firstMessage()
                .chain(request -> limits.require(caller, (Message) request))
                .emitOn(callThread);
    }
}
