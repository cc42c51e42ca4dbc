package dev.assay.runtime.telemetry;

import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.trace.SpanBuilder;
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
}
