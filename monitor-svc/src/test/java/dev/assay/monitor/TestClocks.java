package dev.assay.monitor;

import dev.assay.testkit.SettableClock;
import io.quarkus.test.Mock;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Instant;

/** Replaces the monitor's clock. */
class TestClocks {
    @Produces
    @Mock
    @Singleton
    SettableClock clock() {
        return new SettableClock(Instant.parse("2026-03-02T00:00:00Z"));
    }
}
