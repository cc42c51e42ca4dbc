package dev.assay.master.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.master.Api;
import io.grpc.Status;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class RateLimitTest {
    private static final Instant NOON = Instant.parse("2026-03-01T12:00:00Z");
    private final RateLimit twoASecond = new RateLimit(2);

    @Test
    void burstOfTenSecondsPassesAndThenCallsComeAtTheRate() {
        IntStream.range(0, 20).forEach(call -> twoASecond.take(1, NOON));

        assertLimited(() -> twoASecond.take(1, NOON.plusMillis(499)));
        twoASecond.take(1, NOON.plusMillis(500));
        assertLimited(() -> twoASecond.take(1, NOON.plusMillis(500)));
    }

    @Test
    void limitHoldsNeitherAnotherUserNorOutlastsAClockSetBack() {
        IntStream.range(0, 20).forEach(call -> twoASecond.take(1, NOON));
        assertLimited(() -> twoASecond.take(1, NOON));

        twoASecond.take(2, NOON);
        twoASecond.take(1, NOON.minusSeconds(3600));
    }

    private static void assertLimited(Executable call) {
        assertThat(Api.refused(Status.Code.RESOURCE_EXHAUSTED, call).get(0).getMessage())
                .contains("2 calls a second");
    }
}
