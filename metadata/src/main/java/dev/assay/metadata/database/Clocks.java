package dev.assay.metadata.database;

import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;

/** The clock that tests replace. It ticks in microseconds, which is what the database keeps. */
class Clocks {
    // Not Clock.tick, whose millis() divides by zero on Java 17 if the tick is under a millisecond.
    @Produces
    @Singleton
    Clock clock() {
        InstantSource microseconds = () -> Instant.now().truncatedTo(ChronoUnit.MICROS);
        return microseconds.withZone(ZoneOffset.UTC);
    }
}
