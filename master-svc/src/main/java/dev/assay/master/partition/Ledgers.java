package dev.assay.master.partition;

import static java.util.stream.Collectors.toSet;

import dev.assay.engine.partition.Span;
import dev.assay.master.run.RunQueue;
import dev.assay.master.schedule.Interval;
import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.metadata.check.CheckRow;
import dev.assay.metadata.check.CheckStore;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.partition.PartitionStore;
import dev.assay.metadata.run.RunRow;
import dev.assay.v1.Run;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Loads a dataset's {@link Ledger}, and does what it decided. The caller holds the dataset's lock. */
@ApplicationScoped
class Ledgers {
    private final PartitionStore partitions;
    private final CheckStore checks;
    private final RunQueue queue;
    private final Losses losses;
    private final ReprocessHook hook;
    private final Clock clock;

    /** A ledger, and what it was read from. */
    record Open(DatasetRow dataset, Expectations expectations, List<CheckRow> checks, Ledger ledger) {}

    Ledgers(
            PartitionStore partitions,
            CheckStore checks,
            RunQueue queue,
            Losses losses,
            ReprocessHook hook,
            Clock clock) {
        this.partitions = partitions;
        this.checks = checks;
        this.queue = queue;
        this.losses = losses;
        this.hook = hook;
        this.clock = clock;
    }

    Uni<Open> open(DatasetRow dataset, Collection<Span> about) {
        Expectations expectations = Expectations.of(dataset);
        List<String> names = about.stream().map(expectations.grid()::name).toList();
        return checks.ofDataset(dataset.id)
                .chain(all -> partitions
                        .named(dataset.id, names)
                        .chain(rows -> partitions
                                .lastRevision(dataset.id)
                                .map(revision ->
                                        new Ledger(dataset.id, expectations, ids(all), rows, revision, clock.instant()))
                                .map(ledger -> new Open(dataset, expectations, all, ledger))));
    }

    Uni<List<RunRow>> queue(Open open, List<Span> spans, List<CheckRow> toRun, Run.Trigger trigger) {
        if (spans.isEmpty() || toRun.isEmpty()) {
            return Uni.createFrom().item(List.of());
        }
        List<Interval> intervals = spans.stream()
                .map(span -> new Interval(span.start(), span.end()))
                .toList();
        Set<Long> checkIds = ids(toRun);
        return queue.add(open.dataset(), toRun, intervals, trigger)
                .invoke(runs -> runs.forEach(run ->
                        open.ledger().queued(new Span(run.executionDate, run.intervalEnd), run.id, checkIds, trigger)));
    }

    /** Returns the runs that it made, queued or with a result of their own. */
    Uni<List<Long>> commit(Open open) {
        Ledger.Findings findings = open.ledger().findings();
        List<Long> runIds = new ArrayList<>();
        Map<Set<Long>, List<Span>> byChecks = new LinkedHashMap<>();
        findings.toCheck()
                .forEach((span, checkIds) -> byChecks.computeIfAbsent(checkIds, same -> new ArrayList<>())
                        .add(span));
        return losses.report(open, findings.lost(), findings.back())
                .invoke(runIds::addAll)
                .chain(() -> Steps.forEach(
                        byChecks.entrySet(),
                        owed -> queue(
                                        open,
                                        owed.getValue(),
                                        open.checks().stream()
                                                .filter(check -> owed.getKey().contains(check.id))
                                                .toList(),
                                        Run.Trigger.SWEEP)
                                .invoke(runs -> runs.forEach(run -> runIds.add(run.id)))))
                .chain(() -> hook.tell(open))
                .chain(() -> partitions.save(open.ledger().touched()))
                .replaceWith(runIds);
    }

    private static Set<Long> ids(List<CheckRow> checks) {
        return checks.stream().map(check -> check.id).collect(toSet());
    }
}
