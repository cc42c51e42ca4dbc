package dev.assay.bff.session;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.api.Test;

class SignInLimitTest {
    private static final Instant NOON = Instant.parse("2026-03-01T12:00:00Z");
    private final SignInLimit limit = new SignInLimit();

    @Test
    void fullAddressWaitsOutThePeriodWhileOthersGoOn() {
        for (int count = 0; count < SignInLimit.TRIES; count++) {
            assertThat(limit.admit("a", NOON)).isTrue();
        }
        assertThat(limit.admit("a", NOON.plusSeconds(59))).isFalse();
        assertThat(limit.admit("b", NOON.plusSeconds(59))).isTrue();
        assertThat(limit.admit("a", NOON.plusSeconds(60))).isTrue();
    }

    @Test
    void signInsThatWorkDoNotCount() {
        for (int count = 0; count < 2 * SignInLimit.TRIES; count++) {
            assertThat(limit.admit("office", NOON)).isTrue();
            limit.forgive("office");
        }
    }
}
