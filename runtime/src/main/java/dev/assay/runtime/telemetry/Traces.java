package dev.assay.runtime.telemetry;

import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.ForwardingClientCall.SimpleForwardingClientCall;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.trace.SpanBuilder;
import io.opentelemetry.api.trace.propagation.W3CTraceContextPropagator;
import io.opentelemetry.context.Context;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

/** Assay's own spans, for code that no container builds. They cost nothing until a service has turned traces on. */
@Singleton
public class Traces {
    private static volatile OpenTelemetry installed = OpenTelemetry.noop();

    // Before the observers that start the work which is traced.
    static void install(@Observes @jakarta.annotation.Priority(1) StartupEvent event, OpenTelemetry telemetry) {
        installed = telemetry;
    }

    public static SpanBuilder span(String name) {
        return installed.getTracer("dev.assay").spanBuilder(name);
    }

    /** Makes each call to the master a part of the caller's trace. */
    public static ClientInterceptor propagation() {
        return new ClientInterceptor() {
            @Override
            public <Q, R> ClientCall<Q, R> interceptCall(
                    MethodDescriptor<Q, R> method, CallOptions options, Channel next) {
                Context trace = Context.current();
                return new SimpleForwardingClientCall<>(next.newCall(method, options)) {
                    @Override
                    public void start(Listener<R> listener, Metadata headers) {
                        W3CTraceContextPropagator.getInstance()
                                .inject(
                                        trace,
                                        headers,
                                        (same, name, value) -> headers.put(
                                                Metadata.Key.of(name, Metadata.ASCII_STRING_MARSHALLER), value));
                        super.start(listener, headers);
                    }
                };
            }
        };
    }
}
