package dev.assay.metadata.database;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Clock;
import org.junit.jupiter.api.Test;

class ClocksTest {
    @Test
    void ticksInMicrosecondsAndTellsMillisecondsToo() {
        Clock clock = new Clocks().clock();

        assertThat(clock.instant().getNano() % 1000).isZero();
        assertThat(clock.millis()).isPositive();
    }
}
