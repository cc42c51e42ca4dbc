package dev.assay.master.series;

import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** The dates that a verdict reads: the {@code points} before it, and all within {@code reach} of it. */
record Window(int points, Duration reach) {
    static final Window NONE = new Window(0, Duration.ZERO);

    Window union(Window other) {
        return new Window(Math.max(points, other.points), Collections.max(List.of(reach, other.reach)));
    }

    /** @param distance 1 for the nearest date, 2 for the next */
    boolean holds(int distance, Duration apart) {
        return distance <= points || apart.compareTo(reach) <= 0;
    }
}
