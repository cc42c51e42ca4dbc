package dev.assay.engine.scan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.engine.catalog.Column;
import dev.assay.engine.check.Check;
import dev.assay.engine.check.Identifier;
import dev.assay.engine.guard.SqlGuard;
import java.sql.Types;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Fetches a few of a check's failing rows. From a checked table, masked values never leave the source. */
final class Sampler {
    private static final String PURPOSE = "sample";
    private static final Set<Integer> COMPOSITE_TYPES = Set.of(Types.OTHER, Types.STRUCT, Types.ARRAY);
    private static final Set<Integer> SCALAR_TYPES = Set.of(
            Types.BIT,
            Types.BOOLEAN,
            Types.SMALLINT,
            Types.INTEGER,
            Types.BIGINT,
            Types.NUMERIC,
            Types.DECIMAL,
            Types.REAL,
            Types.DOUBLE,
            Types.DATE,
            Types.TIME,
            Types.TIMESTAMP);

    private final SampleBudget budget = new SampleBudget();
    private final Target target;
    private final int maxRows;
    private final Set<String> masked;

    Sampler(Target target, ScanOptions options) {
        this.target = target;
        this.maxRows = options.sampleRows();
        this.masked = options.maskedColumns().stream().map(Sampler::lower).collect(Collectors.toUnmodifiableSet());
    }

    boolean wants(PlannedCheck planned, Outcome outcome) {
        boolean bad = outcome.state() == Outcome.State.FAIL || outcome.state() == Outcome.State.WARN;
        // A count of zero can fail too, and a search for its rows would read the whole table for nothing.
        boolean noRows = planned.check().sampling().query() == null && Objects.equals(outcome.value(), 0.0);
        return bad
                && !noRows
                && limit(planned.check()) > 0
                && planned.evaluation().failingRows() != null;
    }

    void expectOne() {
        budget.expectOne();
    }

    Sample fetch(PlannedCheck planned) {
        if (budget.isSpent()) {
            return new Sample(List.of(), List.of(), true);
        }
        FailingRows failing = requireNonNull(planned.evaluation().failingRows());
        int limit = limit(planned.check());
        List<Identifier> chosen = planned.check().sampling().columns();
        if (failing instanceof FailingRows.OfTable rows) {
            BoundTable table = rows.table();
            List<Column> columns = chosen.isEmpty() ? table.table().columns() : table.columns(chosen);
            String sql = columns.stream().map(column -> item(table, column)).collect(joining(", ", "SELECT ", "\n"))
                    + rows.from() + "\nLIMIT " + (limit + 1);
            return read(
                    table.table().name(),
                    sql,
                    limit,
                    new SampleReader(limit, budget, label -> true, (label, type) -> false));
        }
        String sql = target.dialect().limited(failing.sql(), limit + 1).orElse(failing.sql());
        Predicate<String> shown = label ->
                chosen.isEmpty() || chosen.stream().anyMatch(name -> name.name().equalsIgnoreCase(label));
        return read(
                "", sql, limit, new SampleReader(limit, budget, shown, maskOfQuery(planned.table(), failing.sql())));
    }

    private Sample read(String table, String sql, int limit, SampleReader reader) {
        budget.spend(sql.length());
        return target.run(PURPOSE, table, sql, () -> {
            target.session().stream(sql, limit + 1, reader);
            return reader.sample();
        });
    }

    /**
     * A query can return a masked column under another name, or inside a whole row. Where it might, only the table's
     * own unmasked columns are shown.
     */
    private SampleReader.Mask maskOfQuery(@Nullable BoundTable table, String query) {
        Set<String> plain = new HashSet<>();
        if (table != null) {
            table.table().columns().forEach(column -> plain.add(lower(column.name())));
        }
        boolean namesMasked = !Collections.disjoint(SqlGuard.names(query, target.syntax()), masked);
        return (label, type) -> {
            boolean mayHoldRow =
                    COMPOSITE_TYPES.contains(type) || (target.dialect().hasRowValues() && !SCALAR_TYPES.contains(type));
            boolean suspect = namesMasked || (mayHoldRow && !masked.isEmpty());
            return masked.contains(lower(label)) || (suspect && !plain.contains(lower(label)));
        };
    }

    // Long values are cut on the server, so that a table of documents costs no more than any other.
    private String item(BoundTable table, Column column) {
        String name = table.sql(column);
        int longest = Sample.MAX_VALUE_LENGTH + 1;
        if (masked.contains(lower(column.name()))) {
            return table.dialect().literal(Sample.MASK) + " AS " + name;
        }
        return switch (column.kind()) {
            case BINARY -> table.dialect().prefix(name, longest) + " AS " + name;
            case TEXT, OTHER -> table.dialect().prefix(table.text(column), longest) + " AS " + name;
            case INTEGER, DECIMAL, FLOAT, BOOLEAN, DATE, TIMESTAMP, INSTANT -> name;
        };
    }

    private int limit(Check check) {
        Integer own = check.sampling().limit();
        return Math.min(maxRows, own == null ? maxRows : own);
    }

    private static String lower(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
