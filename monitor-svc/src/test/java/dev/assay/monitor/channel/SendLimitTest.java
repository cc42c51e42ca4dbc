package dev.assay.monitor.channel;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SendLimitTest {
    private static final Instant START = Instant.parse("2026-03-01T08:00:00Z");
    private final SendLimit limit = SendLimit.of("robot", 20, Duration.ofMinutes(1));

    @Test
    void halfTheLimitGoesAtOnceAndTheRestIsSpacedOut() {
        assertThat(limit.opensAt(Collections.nCopies(9, START), START, 1)).isEqualTo(START);
        assertThat(limit.opensAt(Collections.nCopies(10, START), START, 1)).isEqualTo(START.plusSeconds(6));
    }

    @Test
    void fullWindowWaitsForItsOldestSend() {
        assertThat(limit.opensAt(Collections.nCopies(20, START), START.plusSeconds(30), 1))
                .isEqualTo(START.plusSeconds(60));
    }

    @Test
    void messageThatCostsTwoWaitsForTwoPlaces() {
        Instant later = START.plusSeconds(30);
        assertThat(limit.opensAt(Collections.nCopies(19, START), later, 1)).isEqualTo(later);
        assertThat(limit.opensAt(Collections.nCopies(19, START), later, 2)).isEqualTo(START.plusSeconds(60));
    }

    @Test
    void noWindowHoldsMoreThanTheLimitAndNoMessageWaitsLong() {
        Random random = new Random(7);
        List<Instant> all = new ArrayList<>();
        List<Instant> remembered = List.of();
        Instant now = START;
        for (int message = 0; message < 5000; message++) {
            Instant ready = now.plusMillis(random.nextInt(random.nextInt(15) == 0 ? 90_000 : 500));
            now = limit.opensAt(remembered, ready, 1);
            assertThat(now).isBetween(ready, ready.plusSeconds(6));
            remembered = limit.add(remembered, now, 1);
            all.add(now);
        }
        for (int index = 20; index < all.size(); index++) {
            assertThat(all.get(index)).isAfterOrEqualTo(all.get(index - 20).plusSeconds(60));
        }
    }
}
