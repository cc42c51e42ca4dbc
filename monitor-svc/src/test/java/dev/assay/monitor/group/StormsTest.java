package dev.assay.monitor.group;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.metadata.alerting.GroupRow;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StormsTest {
    private static final Instant NOON = Instant.parse("2026-03-01T12:00:00Z");

    private final GroupRow group = new GroupRow();

    @Test
    void loneAlertsNeverWait() {
        for (int second = 0; second < 600; second++) {
            assertThat(add(second, 1)).isEqualTo(second);
        }
    }

    @Test
    void alertsThatFollowCloselyShareAMessage() {
        assertThat(List.of(add(0, 5), add(1, 5), add(4, 5))).containsExactly(0L, 5L, 5L);
    }

    @Test
    void thousandAlertsInAMinuteTakeAtMostTenMessagesHoweverEvenlyTheyAreBunched() {
        for (int bursts = 1; bursts <= 60; bursts++) {
            group.size = 0;
            Set<Long> messages = new HashSet<>();
            for (int burst = 0; burst < bursts; burst++) {
                messages.add(add(burst * 60 / bursts, 1000 / bursts));
            }
            assertThat(messages).as("in %d bursts", bursts).hasSizeLessThanOrEqualTo(10);
        }
    }

    @Test
    void pauseGrowsWhileAStormLastsButNotPastFiveMinutes() {
        List<Long> messages = IntStream.range(0, 3600)
                .mapToObj(second -> add(second, 20))
                .distinct()
                .toList();
        List<Long> pauses = IntStream.range(1, messages.size())
                .mapToObj(index -> messages.get(index) - messages.get(index - 1))
                .toList();

        assertThat(pauses).isSorted().startsWith(20L, 30L).endsWith(300L, 300L);
    }

    @Test
    void tenCalmSecondsEndAStorm() {
        add(0, 500);

        assertThat(add(10, 1)).isEqualTo(10);
    }

    /** The second at which these alerts leave. */
    private long add(int second, int alerts) {
        Instant sendAt = NOON;
        for (int alert = 0; alert < alerts; alert++) {
            sendAt = Storms.add(group, Duration.ZERO, NOON.plusSeconds(second));
        }
        return Duration.between(NOON, sendAt).toSeconds();
    }
}
