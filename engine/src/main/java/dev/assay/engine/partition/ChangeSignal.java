package dev.assay.engine.partition;

import dev.assay.engine.catalog.Table;
import dev.assay.engine.source.Session;
import dev.assay.engine.source.SourceException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;

/** A way to tell whether a table's partitions have changed. Every failure is a {@code SourceException}. */
public interface ChangeSignal {
    /** What a signal goes by. */
    enum Kind {
        ROW_COUNT,
        UPDATED_AT,
        TABLE_METADATA
    }

    /**
     * What a sweep asks.
     *
     * @param wanted the partitions to answer for, oldest first
     * @param known what was last read, by a sweep or a run, of wanted partitions and of older ones that are watched
     * @param mark the last survey's, or empty
     */
    record Question(List<Span> wanted, Map<Span, Fingerprint> known, String mark, Instant now) {}

    /**
     * What a sweep found.
     *
     * @param found for each wanted partition, and each known one that may have changed, what {@link #read} would
     *     give. It may be the known fingerprint, with a new mark, where the signal is sure that nothing has changed
     * @param mark the signal's own note for the next sweep; at most 4,000 characters
     * @param watchesOlder whether a change to a known partition that is not wanted would be found
     */
    record Survey(Map<Span, Fingerprint> found, String mark, Kind kind, boolean watchesOlder, Strays strays) {}

    /** Rows in no partition, counted by what their partition column holds. */
    record Strays(long nulls, long unparseable, long future) {}

    /**
     * The best signal that a table has.
     *
     * @throws SourceException if the table is gone, or no longer fits the layout
     */
    static ChangeSignal of(Session session, Layout layout) {
        Table table = layout.find(session);
        return IcebergSignal.find(session, layout, table)
                .orElseGet(() -> new ColumnSignal(session.inZone(ZoneOffset.UTC), layout, table));
    }

    /** One partition as it is now. A run calls this before its checks. */
    Fingerprint read(Span partition);

    /** Whether a partition is still as it was. A run calls this after its checks. */
    default boolean isStill(Span partition, Fingerprint before) {
        return read(partition).isSameData(before);
    }

    Survey sweep(Question question);
}
