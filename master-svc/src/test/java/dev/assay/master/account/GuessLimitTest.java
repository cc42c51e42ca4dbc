package dev.assay.master.account;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class GuessLimitTest {
    private static final Instant NOON = Instant.parse("2026-03-01T12:00:00Z");
    private final GuessLimit oneTryForTwoNames = new GuessLimit(1, Duration.ofSeconds(60), 2);

    @Test
    void floodOfNamesNeitherGrowsTheTableNorWipesACount() {
        assertEquals(0, secondsToWait("admin", 0));
        assertEquals(0, secondsToWait("a", 10));

        assertEquals(40, secondsToWait("b", 20));
        assertEquals(40, secondsToWait("admin", 20));
        assertEquals(0, secondsToWait("b", 60));
    }

    @Test
    void tryThatWasNeverJudgedTakesNoRoom() {
        for (String name : List.of("a", "b", "c", "a")) {
            assertEquals(0, secondsToWait(name, 0));
            oneTryForTwoNames.giveBack(name);
        }
    }

    private long secondsToWait(String name, int second) {
        return oneTryForTwoNames.take(name, NOON.plusSeconds(second)).toSeconds();
    }
}
