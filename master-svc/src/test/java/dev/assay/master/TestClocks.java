package dev.assay.master;

import dev.assay.testkit.SettableClock;
import io.quarkus.test.Mock;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** Replaces the master's clock. A test that cares about time sets it first. */
class TestClocks {
    @Produces
    @Mock
    @Singleton
    SettableClock clock() {
        return new SettableClock(Instant.now().truncatedTo(ChronoUnit.SECONDS));
    }
}
