package dev.assay.engine.anomaly;

import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Set;

/**
 * All that a user can tell the detector.
 *
 * @param sensitivity from 1 to 10; the higher, the narrower the range
 * @param zone where days, weeks and months begin
 * @param holidays days that are neither judged nor learnt from
 */
public record Settings(int sensitivity, Direction direction, ZoneId zone, Set<LocalDate> holidays) {
    public static final int MIN_SENSITIVITY = 1;
    public static final int DEFAULT_SENSITIVITY = 5;
    public static final int MAX_SENSITIVITY = 10;
    public static final Settings DEFAULT = new Settings(DEFAULT_SENSITIVITY, Direction.BOTH, ZoneOffset.UTC, Set.of());

    public Settings {
        if (sensitivity < MIN_SENSITIVITY || sensitivity > MAX_SENSITIVITY) {
            throw new IllegalArgumentException(
                    "sensitivity must be from " + MIN_SENSITIVITY + " to " + MAX_SENSITIVITY + ", not " + sensitivity);
        }
        holidays = Set.copyOf(holidays);
    }
}
