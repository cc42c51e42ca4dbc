package dev.assay.engine.profile;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.catalog.Table;
import dev.assay.engine.dialect.ColumnKind;
import dev.assay.engine.dialect.Dialect;
import dev.assay.engine.source.Session;
import dev.assay.v1.Profile.Sampling;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * At most a given number of a table's rows, chosen so that the server reads little more than those.
 *
 * @param pieces what follows FROM in each of the queries that together give the rows
 * @param newest the same for the rows that were probably written last
 */
record RowSample(Sampling sampling, List<String> pieces, String newest) {
    private static final int SLICES = 20;
    // Aims below the limit, which would otherwise cut off the table's last blocks.
    private static final int BLOCK_PERCENT_OF_LIMIT = 80;

    static RowSample choose(Session session, Table table, int maxRows) {
        Dialect dialect = session.dialect();
        String name = dialect.quote(table.database(), table.name());
        String first = name + " LIMIT " + maxRows;
        if (count(session, name + " LIMIT " + (maxRows + 1)) <= maxRows) {
            return new RowSample(Sampling.WHOLE_TABLE, List.of(first), first);
        }
        if (hasIntegerKey(table)) {
            return slices(session, table, maxRows);
        }
        long estimate = table.estimatedRows().orElse(0);
        Optional<String> blocks = table.view() || !table.enforcesConstraints() || estimate <= maxRows
                ? Optional.empty()
                : dialect.blockSample(BigDecimal.valueOf((long) BLOCK_PERCENT_OF_LIMIT * maxRows)
                        .divide(BigDecimal.valueOf(estimate), MathContext.DECIMAL32)
                        .toPlainString());
        if (blocks.isPresent()) {
            String spread = name + " " + blocks.get() + " LIMIT " + maxRows;
            return new RowSample(Sampling.SPREAD, List.of(spread), spread);
        }
        if (table.primaryKey().isEmpty()) {
            return new RowSample(Sampling.FIRST_ROWS, List.of(first), first);
        }
        // A key is either random, and then any part of it will do, or follows time, and then its ends differ most.
        String last = name + byKey(dialect, table, " DESC", maxRows / 2);
        return new RowSample(Sampling.SPREAD, List.of(name + byKey(dialect, table, "", maxRows / 2), last), last);
    }

    /** A derived table with these select items. */
    String rows(String items) {
        return pieces.size() == 1
                ? derived("SELECT " + items + " FROM " + pieces.get(0))
                : derived(pieces.stream()
                        .map(piece -> "(SELECT " + items + " FROM " + piece + ")")
                        .collect(joining(" UNION ALL ")));
    }

    String newestRows(String items) {
        return derived("SELECT " + items + " FROM " + newest);
    }

    // Runs of rows at even steps of the key, each found by one seek in its index. The last run is the newest rows.
    private static RowSample slices(Session session, Table table, int maxRows) {
        Dialect dialect = session.dialect();
        String name = dialect.quote(table.database(), table.name());
        String key = dialect.quote(table.primaryKey().get(0));
        int rows = maxRows / SLICES;
        String ends = "SELECT (SELECT MIN(%1$s) FROM %2$s), MIN(k), MAX(k) FROM %3$s"
                .formatted(
                        key,
                        name,
                        derived("SELECT " + key + " AS k FROM " + name + byKey(dialect, table, " DESC", rows)));
        return session.query(ends, row -> {
                    BigInteger lowest = row.getBigDecimal(1).toBigInteger();
                    BigInteger span = row.getBigDecimal(2).toBigInteger().subtract(lowest);
                    List<String> pieces = new ArrayList<>();
                    for (int slice = 0; slice < SLICES - 1; slice++) {
                        pieces.add("%s WHERE %s >= %s AND %2$s < %s%s"
                                .formatted(
                                        name,
                                        key,
                                        step(lowest, span, slice),
                                        step(lowest, span, slice + 1),
                                        byKey(dialect, table, "", rows)));
                    }
                    // Rows that arrive meanwhile stay out, so that every statement sees the same sample.
                    String upToNow = name + " WHERE " + key + " <= "
                            + row.getBigDecimal(3).toBigInteger();
                    pieces.add(upToNow + byKey(dialect, table, " DESC", rows));
                    return new RowSample(Sampling.SPREAD, pieces, upToNow + byKey(dialect, table, " DESC", maxRows));
                })
                .get(0);
    }

    private static BigInteger step(BigInteger lowest, BigInteger span, int slice) {
        return lowest.add(span.multiply(BigInteger.valueOf(slice)).divide(BigInteger.valueOf(SLICES - 1)));
    }

    private static boolean hasIntegerKey(Table table) {
        return table.primaryKey().size() == 1
                && table.column(table.primaryKey().get(0))
                        .filter(column -> column.kind() == ColumnKind.INTEGER)
                        .isPresent();
    }

    private static String byKey(Dialect dialect, Table table, String direction, int rows) {
        // The table's name keeps a column called like a select item's alias from being taken for that item.
        return table.primaryKey().stream()
                .map(column -> dialect.quote(table.name()) + "." + dialect.quote(column) + direction)
                .collect(joining(", ", " ORDER BY ", " LIMIT " + rows));
    }

    private static long count(Session session, String piece) {
        return session.query("SELECT COUNT(*) FROM " + derived("SELECT 1 AS one FROM " + piece), row -> row.getLong(1))
                .get(0);
    }

    private static String derived(String query) {
        return "(" + query + ") sampled";
    }
}
