package dev.assay.master.dispatch;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;

/** Shows how the workers are spread over the masters. */
@Startup
@Singleton
class FleetMetrics {
    FleetMetrics(Fleet fleet, MeterRegistry registry) {
        Gauge.builder("assay.worker.streams", fleet, Fleet::size)
                .description("Workers that have a stream to this master")
                .register(registry);
    }
}
