package dev.assay.engine.profile;

import com.google.protobuf.Timestamp;
import dev.assay.engine.catalog.Catalog;
import dev.assay.engine.catalog.Column;
import dev.assay.engine.catalog.Table;
import dev.assay.engine.dialect.ColumnKind;
import dev.assay.engine.dialect.Dialect;
import dev.assay.engine.source.Session;
import dev.assay.engine.source.SourceException;
import dev.assay.v1.ColumnProfile;
import dev.assay.v1.Profile;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Profiles a bounded sample of a table. The server does the counting: no row leaves it. */
public final class Profiler {
    private static final int MAX_ROWS = 50_000;
    private static final int MIN_ROWS = 2_000;
    private static final int MAX_CELLS = 1_000_000;
    private static final int COLUMNS_PER_STATEMENT = 40;
    private static final int FIGURES_PER_COLUMN = 6;
    // Every statement computes a view anew. Past this, the remaining columns keep their counts and range alone.
    private static final Duration DETAIL_TIME = Duration.ofSeconds(40);

    private final Session session;
    private final Clock clock;
    private final int maxRows;

    public Profiler(Session session, Clock clock) {
        this(session, clock, MAX_ROWS);
    }

    Profiler(Session session, Clock clock, int maxRows) {
        this.session = session;
        this.clock = clock;
        this.maxRows = maxRows;
    }

    /**
     * A column that the account may not read is left out.
     *
     * @param maskedColumns those of which the server is asked only for counts, in any letter case
     * @throws SourceException if the table does not exist or cannot be read
     */
    public Profile profile(String database, String tableName, Collection<String> maskedColumns) {
        Instant start = clock.instant();
        Table table = new Catalog(session)
                .table(database, tableName)
                .orElseThrow(() -> new SourceException(
                        SourceException.Kind.QUERY, "There is no table '%s' in '%s'".formatted(tableName, database)));
        List<Column> columns = table.columns();
        int rows = Math.min(maxRows, Math.max(MIN_ROWS, MAX_CELLS / Math.max(1, columns.size())));
        RowSample sample = RowSample.choose(session, table, rows);
        List<Summary> summaries = new ArrayList<>();
        for (int from = 0; from < columns.size(); from += COLUMNS_PER_STATEMENT) {
            List<Column> some = columns.subList(from, Math.min(columns.size(), from + COLUMNS_PER_STATEMENT));
            summaries.addAll(summarize(sample, some, maskedColumns));
        }

        long sampled = summaries.stream().mapToLong(Summary::rows).max().orElse(0);
        boolean whole = sample.sampling() == Profile.Sampling.WHOLE_TABLE;
        Profile.Builder profile = Profile.newBuilder()
                .setSampling(sample.sampling())
                .setSampledRowCount(sampled)
                .setRowCount(
                        whole
                                ? sampled
                                : Math.max(rows + 1, table.estimatedRows().orElse(0)))
                .setCreateTime(Timestamp.newBuilder().setSeconds(start.getEpochSecond()));
        for (Summary summary : summaries) {
            ColumnProfile.Builder column = summary.toProfile()
                    .setIsKey(
                            table.uniqueKeys().contains(List.of(summary.column().name())));
            if (summary.min() != null && clock.instant().isBefore(start.plus(DETAIL_TIME))) {
                new Details(session, sample, summary).addTo(column);
            }
            profile.addColumns(column);
        }
        return Masking.apply(profile.build(), maskedColumns);
    }

    private List<Summary> summarize(RowSample sample, List<Column> columns, Collection<String> masked) {
        try {
            return query(sample, columns, masked);
        } catch (SourceException e) {
            if (e.kind() != SourceException.Kind.QUERY) {
                throw e;
            }
            // One odd column must not spoil the rest. If it fails alone, its counts may still work.
            List<Summary> summaries = new ArrayList<>();
            for (Column column : columns) {
                alone(sample, column, masked)
                        .or(() -> alone(sample, opaque(column), Set.of(column.name())))
                        .ifPresent(summaries::add);
            }
            if (summaries.isEmpty()) {
                throw e;
            }
            return summaries;
        }
    }

    // MariaDB casts no geometry to text, but counts it as bytes.
    private static Column opaque(Column column) {
        return column.kind() == ColumnKind.OTHER
                ? new Column(
                        column.name(),
                        column.type(),
                        column.declaredType(),
                        ColumnKind.BINARY,
                        column.nullable(),
                        false)
                : column;
    }

    private Optional<Summary> alone(RowSample sample, Column column, Collection<String> countOnly) {
        try {
            return Optional.of(query(sample, List.of(column), countOnly).get(0));
        } catch (SourceException e) {
            if (e.kind() != SourceException.Kind.QUERY) {
                throw e;
            }
            return Optional.empty();
        }
    }

    private List<Summary> query(RowSample sample, List<Column> columns, Collection<String> countOnly) {
        Dialect dialect = session.dialect();
        List<String> items = new ArrayList<>();
        List<String> figures = new ArrayList<>(List.of("COUNT(*)"));
        for (Column column : columns) {
            String value = "v" + items.size();
            items.add(Values.sql(dialect, column) + " AS " + value);
            boolean shown = column.kind() != ColumnKind.BINARY && !Masking.covers(countOnly, column.name());
            figures.add("COUNT(" + value + ")");
            figures.add("COUNT(DISTINCT " + value + ")");
            figures.add(column.kind() == ColumnKind.TEXT ? dialect.countIf(value + " = ''") : "0");
            figures.add(shown ? "MIN(" + value + ")" : "NULL");
            figures.add(shown ? "MAX(" + value + ")" : "NULL");
            figures.add(shown && column.kind().isNumeric() ? dialect.mean(value) : "NULL");
        }
        String sql = "SELECT " + String.join(", ", figures) + " FROM " + sample.rows(String.join(", ", items));
        return session.query(sql, row -> read(row, columns)).get(0);
    }

    private static List<Summary> read(ResultSet row, List<Column> columns) throws SQLException {
        List<Summary> summaries = new ArrayList<>();
        for (Column column : columns) {
            int at = 2 + FIGURES_PER_COLUMN * summaries.size();
            summaries.add(new Summary(
                    column,
                    row.getLong(1),
                    row.getLong(at),
                    row.getLong(at + 1),
                    row.getLong(at + 2),
                    row.getString(at + 3),
                    row.getString(at + 4),
                    row.getString(at + 5)));
        }
        return summaries;
    }
}
