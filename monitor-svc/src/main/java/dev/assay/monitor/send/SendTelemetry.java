package dev.assay.monitor.send;

import dev.assay.monitor.channel.Outcome;
import dev.assay.runtime.telemetry.Timings;
import dev.assay.runtime.telemetry.Traces;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.StatusCode;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.Locale;

/** Counts, times and traces each attempt to send. */
@Singleton
class SendTelemetry {
    private final MeterRegistry registry;
    private final Timer deliveryTime;
    private final Clock clock;

    SendTelemetry(MeterRegistry registry, Clock clock) {
        this.registry = registry;
        this.deliveryTime =
                Timings.timer(registry, "assay.delivery.duration", "From an alert's queueing to its arrival");
        this.clock = clock;
    }

    Uni<Outcome> observe(Attempt attempt, Uni<Outcome> sending) {
        Span span = Traces.span("send message")
                .setAttribute("assay.destination", attempt.claim().destination())
                .startSpan();
        return sending.invoke(outcome -> {
                    registry.counter(
                                    "assay.messages",
                                    "outcome",
                                    outcome.status().name().toLowerCase(Locale.ROOT))
                            .increment();
                    if (outcome.status() == Outcome.Status.SENT) {
                        attempt.parcel()
                                .deliveries()
                                .forEach(delivery ->
                                        deliveryTime.record(Duration.between(delivery.createdAt, clock.instant())));
                    } else {
                        span.setStatus(StatusCode.ERROR, outcome.problem());
                    }
                })
                .onTermination()
                .invoke(() -> span.end());
    }
}
