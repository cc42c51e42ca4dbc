package dev.assay.metadata.series;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The state of one check's history. It changes only under the lock on the check's dataset. */
@Entity
@Table(name = "check_series")
public class CheckSeriesRow {
    @Id
    public long checkId;

    public long version = 1;
    public int dateBytes;
    public @Nullable Instant staleFrom;
    public @Nullable Instant staleTo;
    public @Nullable Instant staleSince;

    /** Notes that the results which depend on {@code date} are still to be judged again. */
    public void markStale(Instant date, Instant now) {
        staleFrom = staleFrom == null || date.isBefore(staleFrom) ? date : staleFrom;
        staleTo = staleTo == null || date.isAfter(staleTo) ? date : staleTo;
        staleSince = now;
    }

    public void clearStale() {
        staleFrom = null;
        staleTo = null;
        staleSince = null;
    }
}
