package dev.assay.engine.partition;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.catalog.Column;
import dev.assay.engine.catalog.Table;
import dev.assay.engine.dialect.ColumnKind;
import dev.assay.engine.dialect.Dialect;
import dev.assay.engine.source.Session;
import dev.assay.engine.source.SourceException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Tells change by a partition's row count and, if the table has one, by its {@code updated_at_column}. */
final class ColumnSignal implements ChangeSignal {
    private static final int PARTITIONS_PER_STATEMENT = 250;
    // A write can commit a while after the time that it carries, so the mark stays this far behind the clock.
    private static final Duration COMMIT_LAG = Duration.ofMinutes(5);
    private static final long MAX_SECONDS = 250_000_000_000L;

    private final Session session;
    private final Dialect dialect;
    private final Layout layout;
    private final PartitionColumn column;
    private final @Nullable Column updatedAt;
    private final String table;

    /** The sums of some rows. Times are seconds since 1970 on the column's own clock. */
    private record Sums(long rows, @Nullable BigDecimal latest, BigDecimal seconds) {
        Sums plus(Sums other) {
            BigDecimal both = latest == null || other.latest == null ? null : latest.max(other.latest);
            return new Sums(
                    rows + other.rows,
                    both != null ? both : latest != null ? latest : other.latest,
                    seconds.add(other.seconds));
        }
    }

    ColumnSignal(Session session, Layout layout, Table table) {
        this.session = session;
        this.dialect = session.dialect();
        this.layout = layout;
        this.column = new PartitionColumn(layout, table, dialect);
        this.table = dialect.quote(table.database(), table.name());
        this.updatedAt = layout.updatedAtColumn().isEmpty()
                ? null
                : PartitionColumn.require(table, layout.updatedAtColumn(), "updated_at_column");
        if (updatedAt != null && !updatedAt.kind().isTemporal()) {
            throw new SourceException(
                    SourceException.Kind.QUERY,
                    "The updated_at_column " + updatedAt.name() + " is not a date or a timestamp");
        }
    }

    @Override
    public Fingerprint read(Span partition) {
        String sql = "SELECT " + aggregates() + " FROM " + table + " WHERE " + column.predicate(partition);
        return fingerprint(session.query(sql, ColumnSignal::sums).get(0));
    }

    @Override
    public Survey sweep(Question question) {
        Set<String> indexed = dialect.catalog()
                .indexedColumns(layout.database(), layout.table())
                .map(sql -> session.query(sql, row -> Objects.toString(row.getString(1), "")))
                .map(Set::copyOf)
                .orElse(Set.of());
        boolean watchesOlder = updatedAt != null && indexed.contains(updatedAt.name());
        // The mark comes first, so that whatever the rest of this sweep misses is past it.
        String mark = watchesOlder ? mark(question.now()).toString() : "";
        Set<Span> toRead = new TreeSet<>(question.wanted());
        if (watchesOlder) {
            toRead.addAll(writtenSinceMark(question, toRead));
        }
        Map<Span, Fingerprint> found = read(List.copyOf(toRead));
        StrayCount count = new StrayCount(session, table, column, layout.grid().holding(question.now()));
        StrayTally tally = indexed.contains(layout.column())
                ? new StrayTally(count.count(true), "")
                : StrayTally.of(question.mark(), question.now(), () -> count.count(false), System::nanoTime);
        Kind kind = updatedAt == null ? Kind.ROW_COUNT : Kind.UPDATED_AT;
        return new Survey(found, mark + tally.note(), kind, watchesOlder, tally.strays());
    }

    private Map<Span, Fingerprint> read(List<Span> partitions) {
        Map<Span, Sums> sums = new HashMap<>();
        for (int from = 0; from < partitions.size(); from += PARTITIONS_PER_STATEMENT) {
            List<Span> some = partitions.subList(from, Math.min(partitions.size(), from + PARTITIONS_PER_STATEMENT));
            String sql = "SELECT %s, %s FROM %s WHERE %s GROUP BY 4"
                    .formatted(aggregates(), column.key(), table, column.predicate(some));
            session.stream(sql, row -> {
                Sums group = sums(row);
                column.partitionOf(row.getString(4)).ifPresent(span -> sums.merge(span, group, Sums::plus));
                return true;
            });
        }
        Map<Span, Fingerprint> found = new TreeMap<>();
        for (Span span : partitions) {
            Sums all = sums.get(span);
            found.put(span, all == null ? Fingerprint.ABSENT : fingerprint(all));
        }
        return found;
    }

    // The sum shows an update that leaves the latest time alone, as when one row claims to be from the future.
    private String aggregates() {
        if (updatedAt == null) {
            return "COUNT(*), NULL, NULL";
        }
        String seconds = dialect.epochSeconds(dialect.quote(updatedAt.name()), updatedAt.kind());
        String finite = "ABS(" + seconds + ") < " + MAX_SECONDS;
        return "COUNT(*), %s, %s"
                .formatted(
                        dialect.aggregateIf("MAX", seconds, finite),
                        dialect.aggregateIf("SUM", "CAST(FLOOR(" + seconds + ") AS DECIMAL(20, 0))", finite));
    }

    private static Sums sums(ResultSet row) throws SQLException {
        String latest = row.getString(2);
        return new Sums(
                row.getLong(1),
                latest == null ? null : new BigDecimal(latest),
                new BigDecimal(Objects.toString(row.getString(3), "0")));
    }

    private Fingerprint fingerprint(Sums sums) {
        BigDecimal latest = sums.latest();
        if (latest == null) {
            return new Fingerprint(sums.rows(), null, "", "");
        }
        String digest = latest.stripTrailingZeros().toPlainString() + "/"
                + sums.seconds().toBigInteger();
        return new Fingerprint(sums.rows(), instant(latest), digest, "");
    }

    /** The latest write that is surely complete. Times in the future never move it. */
    private Instant mark(Instant now) {
        Column written = requireNonNull(updatedAt);
        Instant cap = now.minus(COMMIT_LAG);
        String name = dialect.quote(written.name());
        String sql = "SELECT %s FROM %s WHERE %s <= %s"
                .formatted(dialect.epochSeconds("MAX(" + name + ")", written.kind()), table, name, constant(cap));
        String latest = session.query(sql, row -> Objects.toString(row.getString(1), ""))
                .get(0);
        if (!latest.matches("[0-9][0-9.E+]*")) {
            return cap;
        }
        // A date stands for writes all through its day, and constants have no fractions of a second.
        return written.kind() == ColumnKind.DATE
                ? instant(new BigDecimal(latest)).minusSeconds(1)
                : instant(new BigDecimal(latest).setScale(0, RoundingMode.CEILING));
    }

    private Set<Span> writtenSinceMark(Question question, Set<Span> wanted) {
        Set<Span> older = new HashSet<>(question.known().keySet());
        older.removeAll(wanted);
        if (older.isEmpty()) {
            return older;
        }
        Instant since = lastMark(question, older);
        String sql = "SELECT DISTINCT %s FROM %s WHERE %s > %s"
                .formatted(column.key(), table, dialect.quote(layout.updatedAtColumn()), constant(since));
        Set<Span> written = new HashSet<>();
        session.stream(sql, row -> {
            column.partitionOf(row.getString(1)).filter(older::contains).ifPresent(written::add);
            return true;
        });
        return written;
    }

    // The mark is empty at first, and another signal's if the table was replaced by one of another kind.
    private static Instant lastMark(Question question, Set<Span> older) {
        try {
            return Instant.parse(StrayTally.withoutNote(question.mark()));
        } catch (DateTimeParseException e) {
            return firstMark(question, older);
        }
    }

    /** Before the first sweep, the partitions that runs have read say how far the writes had come. */
    private static Instant firstMark(Question question, Set<Span> older) {
        Instant cap = question.now().minus(COMMIT_LAG);
        return older.stream()
                .map(span -> requireNonNull(question.known().get(span)).lastUpdated())
                .filter(time -> time != null && time.isBefore(cap))
                .max(Comparator.naturalOrder())
                .orElse(cap.minus(Duration.ofDays(1)));
    }

    private String constant(Instant time) {
        ColumnKind kind = requireNonNull(updatedAt).kind();
        LocalDateTime wall = LocalDateTime.ofInstant(time, layout.columnZone());
        if (kind == ColumnKind.DATE) {
            return "DATE '" + wall.toLocalDate() + "'";
        }
        return kind == ColumnKind.INSTANT ? dialect.pointInTime(time) : dialect.wallTime(wall);
    }

    private Instant instant(BigDecimal seconds) {
        Instant time = Instant.ofEpochMilli(seconds.movePointRight(3).longValue());
        return requireNonNull(updatedAt).kind() == ColumnKind.INSTANT
                ? time
                : LocalDateTime.ofInstant(time, ZoneOffset.UTC)
                        .atZone(layout.columnZone())
                        .toInstant();
    }
}
