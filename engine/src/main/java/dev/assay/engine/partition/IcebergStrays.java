package dev.assay.engine.partition;

import dev.assay.engine.catalog.Table;
import dev.assay.engine.partition.ChangeSignal.Strays;
import dev.assay.engine.partition.IcebergMetadata.Slice;
import dev.assay.engine.source.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Counts an Iceberg table's rows that are in no partition: from metadata if that is exact, else from those rows alone. */
record IcebergStrays(Session session, Table table, PartitionColumn column, Span underWay) {
    private static final Pattern NOTE = Pattern.compile("(-?\\d* \\S+) (\\d{1,18}) (\\d{1,18}) (\\d{1,18})");

    /** The counts in a {@link #note}, if the table and the partition under way are still the same. */
    static Optional<Strays> recall(String note, String snapshot, Span underWay) {
        Matcher parts = NOTE.matcher(note);
        return parts.matches() && parts.group(1).equals(snapshot + " " + underWay.start())
                ? Optional.of(new Strays(
                        Long.parseLong(parts.group(2)), Long.parseLong(parts.group(3)), Long.parseLong(parts.group(4))))
                : Optional.empty();
    }

    static String note(String snapshot, Span underWay, Strays strays) {
        return "%s %s %s %s %s"
                .formatted(snapshot, underWay.start(), strays.nulls(), strays.unparseable(), strays.future());
    }

    Strays count(IcebergMetadata metadata) {
        StrayCount rows =
                new StrayCount(session, session.dialect().quote(table.database(), table.name()), column, underWay);
        long nulls = 0;
        long unparseable = 0;
        long future = 0;
        boolean partlyFuture = false;
        List<String> values = new ArrayList<>();
        for (Slice slice : metadata.slices()) {
            String value = slice.value();
            Optional<Span> first = column.partitionOf(slice.firstKey());
            if (value == null) {
                nulls += slice.records();
            } else if (first.isEmpty()) {
                unparseable += slice.records();
                values.add(value);
            } else if (rows.isFuture(first.get())) {
                future += slice.records();
                values.add(value);
            } else {
                partlyFuture |= column.partitionOf(slice.lastKey())
                        .filter(rows::isFuture)
                        .isPresent();
            }
        }
        boolean mixed = nulls > 0 && metadata.hasEvolved();
        if (!partlyFuture && !mixed && (metadata.countsAreExact() || nulls + unparseable + future == 0)) {
            return new Strays(nulls, unparseable, future);
        }
        if (!column.isSpelled() || mixed || values.size() > StrayCount.MAX_LISTED_VALUES) {
            return rows.count(false);
        }
        return rows.countValues(
                " WHERE " + column.sql() + " IS NULL" + (values.isEmpty() ? "" : " OR " + column.among(values)));
    }
}
