package dev.assay.metadata.database;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.junit.jupiter.api.Test;

class ClocksTest {
    @Test
    void ticksInMicrosecondsAndTellsMillisecondsToo() {
        Clock clock = new Clocks().clock();

        Instant now = clock.instant();
        assertThat(now.truncatedTo(ChronoUnit.MICROS)).isEqualTo(now);
        assertThat(clock.millis()).isPositive();
    }
}
