package dev.assay.engine.scan;

import dev.assay.engine.catalog.Column;
import dev.assay.engine.dialect.ColumnKind;
import dev.assay.engine.scan.Probe.Aggregate;
import dev.assay.engine.scan.Probe.Merge;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Spreads one pass over a large table across connections, where the server would give it a single core. The ranges
 * cover every possible key once, so a stale estimate or a skewed key costs speed and never changes a value.
 */
final class KeyRanges {
    static final long MIN_ROWS_PER_PART = 100_000;
    // More parts than connections, so that one dense range does not leave the others idle.
    private static final int PARTS_PER_CONNECTION = 2;
    private static final int MAX_PARTS = 32;
    // A few aggregates are often answered from a secondary index, which a range of the primary key would rule out.
    private static final int MIN_SUMS = 3;

    private KeyRanges() {}

    static int parts(Probe.Scope scope, List<Aggregate> aggregates) {
        BoundTable table = scope.table();
        boolean worthIt = !table.dialect().scansInParallel()
                && table.target().connections() > 1
                && scope.filter().isEmpty()
                && key(table).isPresent()
                && aggregates.stream().noneMatch(aggregate -> aggregate.merge() == Merge.NONE)
                && aggregates.stream()
                                .filter(aggregate -> aggregate.merge() == Merge.ADD)
                                .count()
                        >= MIN_SUMS;
        long bySize = table.table().estimatedRows().orElse(0) / MIN_ROWS_PER_PART;
        int byConnections = Math.min(MAX_PARTS, table.target().connections() * PARTS_PER_CONNECTION);
        return worthIt ? (int) Math.max(1, Math.min(bySize, byConnections)) : 1;
    }

    /** The aggregates' values over the whole scope, given a way to fetch them for the rows that meet a condition. */
    static List<@Nullable String> scan(
            Probe.Scope scope,
            List<Aggregate> aggregates,
            Function<String, List<@Nullable String>> fetch,
            ExecutorService threads) {
        int parts = parts(scope, aggregates);
        if (parts == 1) {
            return fetch.apply("");
        }
        Deque<String> ranges = new ConcurrentLinkedDeque<>(ranges(scope.table(), parts));
        List<@Nullable String> totals = new ArrayList<>(Collections.nCopies(aggregates.size(), null));
        AtomicReference<RuntimeException> failure = new AtomicReference<>();
        Runnable reader = () -> {
            try {
                for (String range = ranges.poll(); range != null && failure.get() == null; range = ranges.poll()) {
                    add(totals, fetch.apply(range), aggregates);
                }
            } catch (RuntimeException e) {
                failure.compareAndSet(null, e);
            }
        };
        IntStream.range(0, Math.min(parts, scope.table().target().connections()))
                .mapToObj(any -> CompletableFuture.runAsync(reader, threads))
                .toList()
                .forEach(CompletableFuture::join);
        if (failure.get() != null) {
            throw failure.get();
        }
        return totals;
    }

    private static void add(List<@Nullable String> totals, List<@Nullable String> part, List<Aggregate> aggregates) {
        synchronized (totals) {
            for (int index = 0; index < aggregates.size(); index++) {
                totals.set(index, Numbers.merge(aggregates.get(index).merge(), totals.get(index), part.get(index)));
            }
        }
    }

    private static List<String> ranges(BoundTable table, int parts) {
        String key = table.sql(key(table).orElseThrow());
        String sql = "SELECT COALESCE(MIN(%1$s), 0), COALESCE(MAX(%1$s), 0) FROM %2$s".formatted(key, table.sql());
        Target target = table.target();
        List<BigInteger> ends = target.run(
                "key range",
                table.table().name(),
                sql,
                () -> target.session()
                        .query(sql, row -> List.of(new BigInteger(row.getString(1)), new BigInteger(row.getString(2))))
                        .get(0));
        BigInteger span = ends.get(1).subtract(ends.get(0)).add(BigInteger.ONE);
        List<String> ranges = new ArrayList<>();
        String from = "";
        for (int part = 1; part < parts; part++) {
            BigInteger cut = span.multiply(BigInteger.valueOf(part))
                    .divide(BigInteger.valueOf(parts))
                    .add(ends.get(0));
            ranges.add(Sql.and(from, key + " < " + cut));
            from = key + " >= " + cut;
        }
        ranges.add(from);
        return ranges;
    }

    // MySQL reads a small number that is compared with a YEAR as a year of this century.
    private static Optional<Column> key(BoundTable table) {
        return table.table().primaryKey().stream()
                .findFirst()
                .flatMap(table.table()::column)
                .filter(column ->
                        column.kind() == ColumnKind.INTEGER && !column.type().equals("year"));
    }
}
