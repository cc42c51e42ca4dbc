package dev.assay.master.partition;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.assay.engine.partition.ChangeSignal;
import dev.assay.engine.partition.Fingerprint;
import dev.assay.engine.partition.Span;
import dev.assay.engine.partition.Witness;
import dev.assay.metadata.catalog.PartitionRow;
import dev.assay.v1.Partition;
import dev.assay.v1.Partitioning;
import dev.assay.v1.Run;
import dev.assay.v1.Task;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One seeded history of a dataset. The real {@link Ledger}, {@link Witness} and sweep question make every decision;
 * this class plays the source, the queue and the workers, and lets chance order their steps and end their lives.
 */
final class Simulation {
    private static final int LOOKBACK = 4;
    private static final int DAYS_THAT_PASS = 2;
    private static final int WRITES = 16;
    private static final Set<Long> CHECKS = Set.of(1L, 2L, 3L);
    private static final String ERROR = "error";

    private final Expectations expectations =
            new Expectations(Partitioning.newBuilder().setLookback(LOOKBACK).build(), "America/New_York");
    private final Random random;
    private final boolean takesFingerprintFirst;
    private final SimulatedTable table = new SimulatedTable();
    private final Map<String, PartitionRow> stored = new TreeMap<>(Comparator.reverseOrder());
    private final Map<Span, Map<Long, Verdict>> results = new HashMap<>();
    private final List<Work> queue = new ArrayList<>();
    private final List<Span> days;
    private Instant now = Instant.parse("2026-03-08T17:00:00Z");
    private Instant lastSweptAt = Instant.MIN;
    private String mark = "";
    private long lastRunId;
    private int errorsLeft = 2;

    private record Verdict(long runId, String value) {}

    private interface Work {
        void step();

        /** The worker dies, and all that it had not reported is lost. */
        void crash();

        /** The last try has failed, or someone cancels the job. */
        void giveUp();
    }

    Simulation(long seed, boolean takesFingerprintFirst) {
        this.random = new Random(seed);
        this.takesFingerprintFirst = takesFingerprintFirst;
        this.days = expectations.grid().lastWhole(LOOKBACK + DAYS_THAT_PASS, now.plus(Duration.ofDays(DAYS_THAT_PASS)));
    }

    /** Returns what is wrong once the writes have stopped and one more sweep has done its work. */
    List<String> run() {
        int daysLeft = DAYS_THAT_PASS;
        for (int writes = 0; writes < WRITES || daysLeft > 0; ) {
            int roll = random.nextInt(100);
            if (roll < 10) {
                table.write(pick(days.subList(0, days.size() - daysLeft)), random);
                writes++;
            } else if (roll < 15) {
                trigger();
            } else if (roll < 17 && daysLeft > 0 && lastSweptAt.equals(now)) {
                now = now.plus(Duration.ofDays(1));
                daysLeft--;
            } else if (!queue.isEmpty()) {
                Work job = pick(queue);
                (roll < 21 ? (Runnable) job::crash : roll < 22 ? (Runnable) job::giveUp : (Runnable) job::step).run();
            }
        }
        errorsLeft = 0;
        drain();
        queue.add(new SweepTry());
        drain();
        List<String> wrong = new ArrayList<>();
        days.forEach(day -> audit(day, wrong));
        long runs = lastRunId;
        queue.add(new SweepTry());
        drain();
        if (lastRunId != runs) {
            wrong.add("a sweep of unchanged data queued a run");
        }
        return wrong;
    }

    private void audit(Span day, List<String> wrong) {
        String name = expectations.grid().name(day);
        PartitionRow row = stored.get(name);
        boolean isAbsent = table.read(day).rows() == 0;
        if (row == null || row.state != (isAbsent ? Partition.State.MISSING : Partition.State.OK)) {
            wrong.add(name + " is " + (row == null ? "unknown" : row.state));
        }
        for (long check : isAbsent ? Set.<Long>of() : CHECKS) {
            Verdict latest = results.getOrDefault(day, Map.of()).get(check);
            if (latest == null || !latest.value().equals(table.check(day))) {
                wrong.add(name + " has a stale result: " + latest + " for " + table.check(day));
            }
        }
    }

    private void trigger() {
        Span day = pick(expectations.grid().lastWhole(LOOKBACK, now));
        Set<Long> checks = random.nextInt(4) == 0 ? Set.of(1L + random.nextInt(CHECKS.size())) : CHECKS;
        transaction(ledger -> queueRun(ledger, day, checks, Run.Trigger.MANUAL));
        queue.add(new SweepTry());
    }

    private void drain() {
        while (!queue.isEmpty()) {
            pick(queue).step();
        }
    }

    private void transaction(Consumer<Ledger> work) {
        Ledger ledger = new Ledger(1, expectations, CHECKS, stored.values(), lastRevision(), now);
        work.accept(ledger);
        ledger.findings().toCheck().forEach((day, checks) -> queueRun(ledger, day, checks, Run.Trigger.SWEEP));
        ledger.touched().forEach(row -> stored.put(row.partitionName, row));
    }

    private void queueRun(Ledger ledger, Span day, Set<Long> checks, Run.Trigger trigger) {
        queue.add(new RunTry(++lastRunId, day, checks));
        ledger.queued(day, lastRunId, checks, trigger);
    }

    private long lastRevision() {
        return stored.values().stream().mapToLong(row -> row.revision).max().orElse(0);
    }

    private <T> T pick(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }

    private final class SweepTry implements Work {
        private final long revision = lastRevision();
        private Ledger.@Nullable SweepStart start;
        private ChangeSignal.@Nullable Question question;
        private ChangeSignal.@Nullable Survey survey;

        @Override
        public void step() {
            if (question == null) {
                List<Span> window = expectations.grid().lastWhole(LOOKBACK, now);
                start = new Ledger.SweepStart(now, window.get(0).start(), revision);
                question = Sweeps.question(expectations.grid(), window, List.copyOf(stored.values()), mark, now);
            } else if (survey == null) {
                survey = table.sweep(question);
            } else {
                Set<Long> underWay = queue.stream()
                        .flatMap(job -> job instanceof RunTry run ? Stream.of(run.id) : Stream.empty())
                        .collect(toSet());
                Map<Span, Fingerprint> found = survey.found();
                transaction(ledger -> ledger.swept(requireNonNull(start), found, underWay));
                mark = survey.mark();
                lastSweptAt = question.now().isAfter(lastSweptAt) ? question.now() : lastSweptAt;
                queue.remove(this);
            }
        }

        @Override
        public void crash() {
            question = null;
            survey = null;
        }

        @Override
        public void giveUp() {
            queue.remove(this);
        }
    }

    private final class RunTry implements Work {
        private final long id;
        private final Span day;
        private final Map<Long, Task.State> tasks = new TreeMap<>();
        private final Map<Long, String> unreported = new TreeMap<>();
        private @Nullable Witness witness;
        private @Nullable Boolean isSteady;

        RunTry(long id, Span day, Set<Long> checks) {
            this.id = id;
            this.day = day;
            checks.forEach(check -> tasks.put(check, Task.State.RUNNING));
        }

        @Override
        public void step() {
            List<Long> toDo =
                    open().filter(check -> !unreported.containsKey(check)).toList();
            if (witness == null && (takesFingerprintFirst || toDo.isEmpty())) {
                witness = new Witness(table, day);
            } else if (!toDo.isEmpty() && (witness == null || unreported.isEmpty() || random.nextBoolean())) {
                boolean breaks = random.nextInt(30) == 0 && errorsLeft-- > 0;
                unreported.put(pick(toDo), breaks ? ERROR : table.check(day));
            } else if (toDo.isEmpty() && isSteady == null) {
                isSteady = requireNonNull(witness).isSteady();
            } else {
                unreported.forEach(this::end);
                unreported.clear();
                Fingerprint before = requireNonNull(witness).before();
                transaction(ledger -> ledger.reported(day, id, before, Boolean.TRUE.equals(isSteady), tasks));
                if (toDo.isEmpty()) {
                    queue.remove(this);
                }
            }
        }

        @Override
        public void crash() {
            unreported.clear();
            witness = null;
            isSteady = null;
        }

        @Override
        public void giveUp() {
            if (random.nextBoolean()) {
                open().toList().forEach(check -> end(check, ERROR));
            }
            queue.remove(this);
        }

        private Stream<Long> open() {
            return tasks.keySet().stream().filter(check -> tasks.get(check) == Task.State.RUNNING);
        }

        // Of two runs of one date, the one queued later has the current result.
        private void end(long check, String value) {
            tasks.put(check, value.equals(ERROR) ? Task.State.FAILED : Task.State.SUCCESS);
            results.computeIfAbsent(day, span -> new HashMap<>())
                    .merge(check, new Verdict(id, value), (old, fresh) -> old.runId() > id ? old : fresh);
        }
    }
}
