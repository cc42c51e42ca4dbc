package dev.assay.engine.partition;

import dev.assay.engine.source.SourceException;

/**
 * Says which data a run's results are about. It must exist before the first check starts: a fingerprint taken later
 * would vouch for rows that no check has seen.
 */
public final class Witness {
    private final ChangeSignal signal;
    private final Span partition;
    private final Fingerprint before;

    /** Reads the partition's fingerprint. */
    public Witness(ChangeSignal signal, Span partition) {
        this.signal = signal;
        this.partition = partition;
        this.before = signal.read(partition);
    }

    public Fingerprint before() {
        return before;
    }

    /** After the last check: whether no rows have landed meanwhile. If the source cannot say, some may have. */
    public boolean isSteady() {
        try {
            return signal.isStill(partition, before);
        } catch (SourceException e) {
            return false;
        }
    }
}
