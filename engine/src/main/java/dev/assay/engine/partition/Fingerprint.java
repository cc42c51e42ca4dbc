package dev.assay.engine.partition;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What a partition's data was like when it was read.
 *
 * @param lastUpdated its latest write, if the table tells
 * @param digest differs when the data does, as far as the signal can see; at most 100 characters
 * @param mark the signal's own note for the next sweep, which says nothing of the data; at most 100 characters
 */
public record Fingerprint(long rows, @Nullable Instant lastUpdated, String digest, String mark) {
    public static final Fingerprint ABSENT = new Fingerprint(0, null, "", "");

    /** Equal for equal data. */
    public String identity() {
        return rows == 0 ? "0" : rows + ":" + digest;
    }

    public boolean isSameData(Fingerprint other) {
        return identity().equals(other.identity());
    }
}
