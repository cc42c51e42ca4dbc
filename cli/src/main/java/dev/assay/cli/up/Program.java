package dev.assay.cli.up;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/**
 * What to start, and how to tell that it serves.
 *
 * @param environment the whole of it: nothing is inherited
 * @param grace how long it may take to end after SIGTERM
 */
record Program(
        String name, List<String> command, Map<String, String> environment, BooleanSupplier isReady, Duration grace) {
    @Override
    public String toString() {
        return name;
    }
}
