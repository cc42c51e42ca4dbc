package dev.assay.monitor.silence;

import dev.assay.metadata.alerting.SilenceRow;
import dev.assay.metadata.alerting.Subject;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The silences that are in force at one moment. */
public final class Silences {
    private final List<SilenceRow> lastToEndFirst;

    public Silences(List<SilenceRow> silences, Instant now) {
        this.lastToEndFirst = silences.stream()
                .filter(silence -> !silence.startsAt.isAfter(now) && silence.endsAt.isAfter(now))
                .sorted(Comparator.<SilenceRow, Instant>comparing(silence -> silence.endsAt)
                        .reversed())
                .toList();
    }

    /** Of those that cover the check, the one that ends last. */
    public Optional<SilenceRow> covering(Subject subject) {
        return lastToEndFirst.stream()
                .filter(silence -> fits(silence.dataSourceId, subject.sourceId())
                        && fits(silence.datasetId, subject.datasetId())
                        && fits(silence.checkId, subject.checkId())
                        && (silence.owner.isEmpty() || silence.owner.equals(subject.owner())))
                .findFirst();
    }

    private static boolean fits(@Nullable Long wanted, long id) {
        return wanted == null || wanted == id;
    }
}
