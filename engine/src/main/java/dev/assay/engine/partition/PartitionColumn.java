package dev.assay.engine.partition;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.catalog.Column;
import dev.assay.engine.catalog.Table;
import dev.assay.engine.dialect.ColumnKind;
import dev.assay.engine.dialect.Dialect;
import dev.assay.engine.source.SourceException;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The SQL for a table's partitions. Conditions compare the bare column with constants of its own type, so that an
 * index can be searched and an engine can prune.
 */
public final class PartitionColumn {
    // Every zone's offset is a whole number of these, so none lies in two partitions.
    private static final int SLICE_SECONDS = 900;
    private static final int HOURS_PER_DAY = 24;
    private static final Instant EARLIEST = Instant.parse("1900-01-01T00:00:00Z");
    private static final Instant LATEST = Instant.parse("9999-01-01T00:00:00Z");

    private final Layout layout;
    private final Grid grid;
    private final Dialect dialect;
    private final ColumnKind kind;
    private final String sql;
    private final List<Spelling> spellings;

    /**
     * Binds a layout to a table's column.
     *
     * @throws SourceException if the table has no such column, or it is of the wrong type
     */
    public PartitionColumn(Layout layout, Table table, Dialect dialect) {
        Column column = require(table, layout.column(), "partition column");
        Layout.misfit(column.kind(), layout.grid().grain(), layout.format()).ifPresent(why -> {
            throw new SourceException(SourceException.Kind.QUERY, "The partition column " + column.name() + " " + why);
        });
        this.layout = layout;
        this.grid = layout.grid();
        this.dialect = dialect;
        this.kind = column.kind();
        this.sql = dialect.quote(column.name());
        this.spellings = kind.isTemporal() || Spelling.isEpoch(layout.format())
                ? List.of()
                : Spelling.of(kind, grid.grain(), layout.format());
    }

    static Column require(Table table, String name, String role) {
        return table.column(name)
                .orElseThrow(() -> new SourceException(
                        SourceException.Kind.QUERY,
                        "The table " + table.name() + " has lost its " + role + " " + name));
    }

    /** The condition for the rows of one partition, as one unit. */
    public String predicate(Span partition) {
        return predicate(List.of(partition));
    }

    /** The condition for the rows of one or more partitions, as one unit. */
    public String predicate(Collection<Span> partitions) {
        if (isSpelled()) {
            return among(partitions.stream().sorted().flatMap(this::spelled).toList());
        }
        List<Span> ranges = new ArrayList<>();
        for (Span span : new TreeSet<>(partitions)) {
            boolean adjoins =
                    !ranges.isEmpty() && ranges.get(ranges.size() - 1).end().equals(span.start());
            ranges.add(adjoins ? new Span(ranges.remove(ranges.size() - 1).start(), span.end()) : span);
        }
        return ranges.stream()
                .map(range -> sql + " >= " + bound(range.start()) + " AND " + sql + " < " + bound(range.end()))
                .collect(joining(" OR ", "(", ")"));
    }

    /** What to group by. Several of its values may be in one partition, and none is in two. */
    public String key() {
        return key(sql);
    }

    /** The same for any value of the column's type. */
    String key(String value) {
        if (isSpelled() || kind == ColumnKind.DATE) {
            return value;
        }
        String seconds = kind == ColumnKind.INTEGER ? value : dialect.epochSeconds(value, kind);
        // Divided as a float, since engines round a decimal quotient, and the last moment of a slice with it.
        return "FLOOR(" + dialect.asDouble("FLOOR(" + seconds + ")") + " / " + SLICE_SECONDS * unitsPerSecond() + ")";
    }

    /** The partition of a value of {@link #key}. Empty for NULL, and for what is no day or hour. */
    public Optional<Span> partitionOf(@Nullable String key) {
        if (key == null) {
            return Optional.empty();
        }
        try {
            return read(key.stripTrailing()).filter(span -> !span.end().isBefore(EARLIEST));
        } catch (DateTimeException | NumberFormatException | ArithmeticException e) {
            return Optional.empty();
        }
    }

    String sql() {
        return sql;
    }

    /** Whether values are names of partitions, whose order means nothing, rather than times. */
    boolean isSpelled() {
        return !spellings.isEmpty();
    }

    /** The condition for some values of a spelled column. */
    String among(Collection<String> values) {
        return values.stream()
                .map(value ->
                        kind == ColumnKind.INTEGER ? new BigDecimal(value).toPlainString() : dialect.literal(value))
                .collect(joining(", ", sql + " IN (", ")"));
    }

    /** The condition for times too early to be meant, such as MySQL's zero date. */
    String tooEarly() {
        boolean countsFrom1970 = kind == ColumnKind.INSTANT || kind == ColumnKind.INTEGER;
        return sql + " < " + bound(countsFrom1970 ? Instant.EPOCH.plus(Duration.ofDays(1)) : EARLIEST);
    }

    /** The start of a partition, as a constant for a column that is not spelled. */
    String bound(Instant start) {
        if (kind == ColumnKind.INTEGER) {
            return Long.toString(start.getEpochSecond() * unitsPerSecond());
        }
        if (kind == ColumnKind.INSTANT) {
            return dialect.pointInTime(start);
        }
        LocalDateTime wall = grid.wallStart(grid.holding(start));
        if (kind == ColumnKind.DATE) {
            return "DATE '" + wall.toLocalDate() + "'";
        }
        return dialect.wallTime(isOnOwnClock() ? wall : LocalDateTime.ofInstant(start, layout.columnZone()));
    }

    private Optional<Span> read(String key) {
        if (isSpelled()) {
            return spellings.stream()
                    .flatMap(spelling -> spelling.read(padded(spelling, key)).stream())
                    .findFirst()
                    .flatMap(grid::at);
        }
        if (kind == ColumnKind.DATE) {
            return grid.at(LocalDate.parse(key).atStartOfDay());
        }
        Instant time = Instant.ofEpochSecond(Math.multiplyExact(new BigDecimal(key).longValueExact(), SLICE_SECONDS));
        if (time.isAfter(LATEST)) {
            return Optional.empty();
        }
        if (kind != ColumnKind.TIMESTAMP) {
            return Optional.of(grid.holding(time));
        }
        LocalDateTime wall = LocalDateTime.ofInstant(time, ZoneOffset.UTC);
        // A time that the clocks skipped goes with the hour before it, as it does in a predicate.
        return isOnOwnClock()
                ? grid.at(wall)
                        .or(() -> Optional.of(grid.holding(grid.place(wall).minusSeconds(1))))
                : Optional.of(grid.holding(wall.atZone(layout.columnZone()).toInstant()));
    }

    // An integer drops the zero that starts 01032026.
    private String padded(Spelling spelling, String key) {
        return kind == ColumnKind.INTEGER && spelling.read(key).isEmpty() ? "0" + key : key;
    }

    private Stream<String> spelled(Span partition) {
        LocalDateTime start = grid.wallStart(partition);
        return spellings.stream()
                .flatMap(spelling -> IntStream.range(
                                0, spelling.hasHours() && grid.grain() == Grid.Grain.DAY ? HOURS_PER_DAY : 1)
                        .mapToObj(hour -> spelling.write(start.plusHours(hour))));
    }

    private boolean isOnOwnClock() {
        return layout.columnZone().equals(grid.zone());
    }

    private long unitsPerSecond() {
        return layout.format().equals(Spelling.EPOCH_MILLIS) ? 1000 : 1;
    }
}
