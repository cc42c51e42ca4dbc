package dev.assay.engine.scan;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.check.Check;
import dev.assay.engine.scan.Probe.Aggregate;
import dev.assay.engine.source.SourceException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.Nullable;

/** One pass over a table, for many aggregates. */
record FusedStep(Probe.Scope scope, List<Aggregate> probes) implements Step {
    private static final String PURPOSE = "aggregates";
    private static final String VALIDATION = "validation";
    private static final String NO_AGGREGATE = "An expression must give one value for the whole table";
    // Well under the smallest packet limit that servers come with, even in four-byte characters.
    private static final int MAX_CHARACTERS = 900_000;
    private static final int MAX_JOINS = 16;

    /** As few statements as the engine's limits allow, cut between checks, so that a sum stays with its count. */
    static List<FusedStep> fuse(Probe.Scope scope, Collection<List<Aggregate>> byCheck) {
        // One place stays free for the COUNT(*) that a user's expression brings with it.
        int maxItems = scope.table().dialect().maxSelectItems() - 1;
        List<FusedStep> steps = new ArrayList<>();
        Set<Aggregate> placed = new HashSet<>();
        List<Aggregate> items = new ArrayList<>();
        int characters = 0;
        int joins = 0;
        for (List<Aggregate> together : byCheck) {
            List<Aggregate> fresh = together.stream().filter(placed::add).toList();
            int size = fresh.stream()
                    .mapToInt(item -> item.sql().length() + item.join().length())
                    .sum();
            boolean full =
                    items.size() + fresh.size() > maxItems || characters + size > MAX_CHARACTERS || joins >= MAX_JOINS;
            if (full && !items.isEmpty() && !fresh.isEmpty()) {
                steps.add(new FusedStep(scope, List.copyOf(items)));
                items.clear();
                characters = 0;
                joins = 0;
            }
            items.addAll(fresh);
            characters += size;
            joins += (int) fresh.stream().filter(item -> !item.join().isEmpty()).count();
        }
        steps.add(new FusedStep(scope, List.copyOf(items)));
        return steps;
    }

    @Override
    public Explanation.Statement describe(List<Check> checks) {
        return new Explanation.Statement(
                target().name(), PURPOSE, tableName(), sql(""), checks, KeyRanges.parts(scope, probes));
    }

    @Override
    public void run(Answers answers, ExecutorService threads) {
        List<Aggregate> aggregates = new ArrayList<>();
        for (Aggregate probe : probes) {
            if (isOfOneRow(probe)) {
                answers.fail(probe, with(List.of(probe)).sql(""), BrokenCheck.because(NO_AGGREGATE));
            } else {
                aggregates.add(probe);
            }
        }
        if (!aggregates.isEmpty()) {
            with(aggregates).answerOrNarrow(answers, threads);
        }
    }

    /** Whether a user's expression reads the table without aggregating it, on a server that would let that pass. */
    private boolean isOfOneRow(Aggregate probe) {
        if (!probe.custom()
                || probe.merge() != Probe.Merge.NONE
                || !scope.table().dialect().allowsUngroupedColumns()) {
            return false;
        }
        // Over no rows only an aggregate gives a row. A constant or a subquery gives none, but needs no table.
        FusedStep alone = with(List.of(probe));
        String select = "SELECT " + probe.sql() + "\nFROM ";
        List<List<@Nullable String>> rows = new ArrayList<>();
        return attempt(() -> rows.addAll(
                                alone.query(VALIDATION, select + scope.table().sql() + Sql.where(Sql.NEVER))))
                        .isEmpty()
                && rows.isEmpty()
                && attempt(() -> alone.query(VALIDATION, select + "DUAL" + Sql.where(Sql.NEVER)))
                        .isPresent();
    }

    private void answerOrNarrow(Answers answers, ExecutorService threads) {
        Optional<SourceException> failure = attempt(() -> answer(answers, threads));
        if (failure.isEmpty()) {
            return;
        }
        if (probes.size() == 1) {
            throw failure.get();
        }
        // Most faults show without reading a row, and the sound aggregates can then still share one scan.
        FusedStep baseline = with(List.of(new Aggregate(scope, "COUNT(*)", Probe.Merge.ADD, "", false)));
        baseline.validate();
        List<Aggregate> sound = dropInvalid(answers);
        if (sound.isEmpty()
                || (sound.size() < probes.size()
                        && attempt(() -> with(sound).answer(answers, threads)).isEmpty())) {
            return;
        }
        if (!scope.filter().isEmpty() || scope.table().table().view()) {
            // If the filter or the view fails on some row, every part of the statement would.
            baseline.fetch("");
        }
        with(sound).bisect(answers, threads);
    }

    /** Fails the aggregates that the server refuses even over no rows, and returns the rest. */
    private List<Aggregate> dropInvalid(Answers answers) {
        Optional<SourceException> failure = attempt(this::validate);
        if (failure.isEmpty()) {
            return probes;
        }
        if (probes.size() == 1) {
            answers.fail(probes.get(0), sql(""), failure.get());
            return List.of();
        }
        return halves().stream()
                .flatMap(half -> half.dropInvalid(answers).stream())
                .toList();
    }

    /** For a statement that fails on some row. */
    private void bisect(Answers answers, ExecutorService threads) {
        for (FusedStep half : halves()) {
            attempt(() -> half.answer(answers, threads)).ifPresent(failure -> {
                if (half.probes.size() == 1) {
                    answers.fail(half.probes.get(0), half.sql(""), failure);
                } else {
                    half.bisect(answers, threads);
                }
            });
        }
    }

    /** Returns a failure of the statement itself. Narrowing after any other would only multiply the load. */
    private static Optional<SourceException> attempt(Runnable work) {
        try {
            work.run();
            return Optional.empty();
        } catch (SourceException e) {
            if (!e.isNarrowable()) {
                throw e;
            }
            return Optional.of(e);
        }
    }

    private void answer(Answers answers, ExecutorService threads) {
        List<@Nullable String> values = KeyRanges.scan(scope, probes, this::fetch, threads);
        String sql = sql("");
        for (int index = 0; index < probes.size(); index++) {
            answers.put(probes.get(index), sql, values.get(index));
        }
    }

    private List<@Nullable String> fetch(String condition) {
        List<List<@Nullable String>> rows = query(PURPOSE, sql(condition));
        if (rows.size() != 1) {
            throw BrokenCheck.because(NO_AGGREGATE);
        }
        return rows.get(0);
    }

    private void validate() {
        query(VALIDATION, sql(Sql.NEVER));
    }

    private List<List<@Nullable String>> query(String purpose, String sql) {
        return target().run(
                        purpose,
                        tableName(),
                        sql,
                        () -> target().session().query(sql, row -> {
                            List<@Nullable String> values = new ArrayList<>();
                            for (int position = 1; position <= probes.size(); position++) {
                                values.add(row.getString(position));
                            }
                            return values;
                        }));
    }

    private String sql(String condition) {
        // A user's expression that is no aggregate, or returns a set, must not be able to return the whole table.
        boolean custom = probes.stream().anyMatch(Aggregate::custom);
        String joins = probes.stream()
                .map(Aggregate::join)
                .filter(join -> !join.isEmpty())
                .distinct()
                .map(join -> "\n" + join)
                .collect(joining());
        return probes.stream()
                        .map(Aggregate::sql)
                        .collect(joining(",\n  ", "SELECT\n  ", custom ? ",\n  COUNT(*)" : ""))
                + "\nFROM " + scope.table().sql() + joins + Sql.where(scope.filter(), condition)
                + (custom ? "\nLIMIT 2" : "");
    }

    private List<FusedStep> halves() {
        int middle = probes.size() / 2;
        return middle == 0
                ? List.of(this)
                : List.of(with(probes.subList(0, middle)), with(probes.subList(middle, probes.size())));
    }

    private FusedStep with(List<Aggregate> some) {
        return new FusedStep(scope, some);
    }

    private Target target() {
        return scope.table().target();
    }

    private String tableName() {
        return scope.table().table().name();
    }
}
