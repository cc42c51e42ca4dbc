package dev.assay.engine.partition;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.source.Session;
import dev.assay.engine.source.SourceException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Counts the rows that are in no partition. With an index on the column, it reads no other rows. */
record StrayCount(Session session, String table, PartitionColumn column, Span underWay) {
    static final int MAX_LISTED_VALUES = 1000;

    ChangeSignal.Strays count(boolean isIndexed) {
        if (!column.isSpelled()) {
            return countTimes(isIndexed);
        }
        Optional<List<String>> values = isIndexed ? strayValues() : Optional.empty();
        if (values.isEmpty()) {
            return countValues("");
        }
        // Apart, since an OR of the two is answered by a scan of the whole index.
        long nulls = countWhere(column.sql() + " IS NULL");
        ChangeSignal.Strays rest = values.get().isEmpty()
                ? new ChangeSignal.Strays(0, 0, 0)
                : countValues(" WHERE " + column.among(values.get()));
        return new ChangeSignal.Strays(nulls, rest.unparseable(), rest.future());
    }

    private ChangeSignal.Strays countTimes(boolean isIndexed) {
        // MySQL finds a zero date with IS NULL as well.
        String isNull = column.sql() + " IS NULL AND COALESCE(" + column.sql() + ", NULL) IS NULL";
        List<String> conditions =
                List.of(isNull, column.tooEarly(), column.sql() + " >= " + column.bound(underWay.end()));
        if (isIndexed) {
            return new ChangeSignal.Strays(
                    countWhere(conditions.get(0)), countWhere(conditions.get(1)), countWhere(conditions.get(2)));
        }
        String sql = "SELECT %s FROM %s WHERE %s"
                .formatted(
                        conditions.stream().map(session.dialect()::countIf).collect(joining(", ")),
                        table,
                        String.join(" OR ", conditions));
        return session.query(sql, row -> new ChangeSignal.Strays(row.getLong(1), row.getLong(2), row.getLong(3)))
                .get(0);
    }

    /** Empty if there are too many to list, or the server cannot hop along an index. */
    private Optional<List<String>> strayValues() {
        List<String> values = new ArrayList<>();
        try {
            session.stream(session.dialect().distinctByIndex(table, column.sql()), row -> {
                String value = row.getString(1);
                if (value != null
                        && column.partitionOf(value).map(this::isFuture).orElse(true)) {
                    values.add(value);
                }
                return values.size() <= MAX_LISTED_VALUES;
            });
        } catch (SourceException e) {
            if (e.kind() != SourceException.Kind.QUERY) {
                throw e;
            }
            return Optional.empty();
        }
        return values.size() <= MAX_LISTED_VALUES ? Optional.of(values) : Optional.empty();
    }

    ChangeSignal.Strays countValues(String where) {
        long[] counts = new long[3];
        session.stream("SELECT " + column.sql() + ", COUNT(*) FROM " + table + where + " GROUP BY 1", row -> {
            String value = row.getString(1);
            Optional<Span> partition = column.partitionOf(value);
            if (partition.isEmpty()) {
                counts[value == null ? 0 : 1] += row.getLong(2);
            } else if (isFuture(partition.get())) {
                counts[2] += row.getLong(2);
            }
            return true;
        });
        return new ChangeSignal.Strays(counts[0], counts[1], counts[2]);
    }

    private long countWhere(String condition) {
        return session.query("SELECT COUNT(*) FROM " + table + " WHERE " + condition, row -> row.getLong(1))
                .get(0);
    }

    boolean isFuture(Span partition) {
        return !partition.start().isBefore(underWay.end());
    }
}
