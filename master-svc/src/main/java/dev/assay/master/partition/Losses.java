package dev.assay.master.partition;

import static java.util.stream.Collectors.toMap;

import dev.assay.engine.partition.Grid;
import dev.assay.engine.partition.Span;
import dev.assay.master.run.RunQueue;
import dev.assay.master.schedule.Interval;
import dev.assay.metadata.check.CheckRow;
import dev.assay.metadata.check.CheckStore;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.incident.UnreachableRuns;
import dev.assay.metadata.partition.PartitionStore;
import dev.assay.v1.Dimension;
import dev.assay.v1.Problem;
import dev.assay.v1.Result;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Makes a missing partition a failing result of the dataset's built-in check, and a failed sweep an error. */
@ApplicationScoped
class Losses {
    private static final String AUTHOR = "assay";
    private static final String THRESHOLD = "> 0";
    private static final int MAX_ALERT_LIST = 50;

    private final PartitionStore partitions;
    private final CheckStore checks;
    private final RunQueue runs;
    private final Clock clock;

    Losses(PartitionStore partitions, CheckStore checks, RunQueue runs, Clock clock) {
        this.partitions = partitions;
        this.checks = checks;
        this.runs = runs;
        this.clock = clock;
    }

    /** Returns the runs that hold the results. */
    Uni<List<Long>> report(Ledgers.Open open, Set<Span> lost, Set<Span> back) {
        List<Span> all = Stream.concat(lost.stream(), back.stream()).sorted().toList();
        if (all.isEmpty()) {
            return Uni.createFrom().item(List.of());
        }
        Map<Interval, Result> results = new LinkedHashMap<>();
        all.forEach(
                span -> results.put(new Interval(span.start(), span.end()), result(open, span, lost.contains(span))));
        return store(open, results);
    }

    /** A failed sweep must not be silent. Its error is dated at the partition under way, which no loss can be. */
    Uni<Void> reportFailure(Ledgers.Open open, Problem problem) {
        Span today = open.expectations().grid().holding(clock.instant());
        Result error = Result.newBuilder()
                .setState(Result.State.ERROR)
                .setReason(problem.getMessage())
                .build();
        return store(open, Map.of(new Interval(today.start(), today.end()), error))
                .chain(runIds -> UnreachableRuns.note(runIds.get(0), problem));
    }

    /** Replaces the errors of earlier sweeps, so that their incidents end. */
    Uni<?> reportSuccess(Ledgers.Open open) {
        Result pass = Result.newBuilder()
                .setState(Result.State.PASS)
                .setReason("The sweep works again")
                .build();
        return partitions
                .arrivalResults(open.dataset().id, Result.State.ERROR, Instant.EPOCH)
                .map(errors -> errors.keySet().stream()
                        .map(open.expectations().grid()::holding)
                        .collect(toMap(span -> new Interval(span.start(), span.end()), span -> pass)))
                .call(passes -> passes.isEmpty() ? Steps.done() : store(open, passes));
    }

    private Uni<List<Long>> store(Ledgers.Open open, Map<Interval, Result> results) {
        return builtInCheck(open)
                .chain(check -> runs.addEnded(open.dataset(), check, results))
                .map(added -> added.stream().map(run -> run.id).toList());
    }

    private static Result result(Ledgers.Open open, Span partition, boolean isLost) {
        Grid grid = open.expectations().grid();
        long rows = open.ledger().find(partition).orElseThrow().rowCount;
        LocalDateTime due = LocalDateTime.ofInstant(open.expectations().deadline(partition), grid.zone());
        String news = rows > 0 ? "has arrived" : "is not expected for now";
        return Result.newBuilder()
                .setState(isLost ? Result.State.FAIL : Result.State.PASS)
                .setResultValue((double) rows)
                .setCheckAttribute(THRESHOLD)
                .setReason("Partition " + grid.name(partition) + " "
                        + (isLost ? "is missing: it was due by " + due + " (" + grid.zone() + ")" : news))
                .build();
    }

    /** It speaks to all who follow any of the dataset's checks, with the weight and the owner of the heaviest. */
    private Uni<CheckRow> builtInCheck(Ledgers.Open open) {
        List<CheckRow> heaviestFirst = open.checks().stream()
                .sorted(Comparator.comparingInt((CheckRow check) -> check.weight)
                        .reversed())
                .toList();
        List<String> alertList = heaviestFirst.stream()
                .flatMap(check -> check.alertList.stream())
                .distinct()
                .limit(MAX_ALERT_LIST)
                .toList();
        int weight = heaviestFirst.isEmpty() ? 1 : heaviestFirst.get(0).weight;
        String owner = heaviestFirst.stream()
                .map(check -> check.owner)
                .filter(name -> !name.isEmpty())
                .findFirst()
                .orElse("");
        return partitions.arrivalCheck(open.dataset().id).chain(stored -> {
            CheckRow check = stored.orElseGet(CheckRow::new);
            if (check.weight == weight && check.owner.equals(owner) && check.alertList.equals(alertList)) {
                return Uni.createFrom().item(check);
            }
            check.datasetId = open.dataset().id;
            check.checkName = PartitionStore.ARRIVAL_CHECK;
            check.checkYml = "row_count " + THRESHOLD;
            check.dimension = Dimension.TIMELINESS;
            check.weight = weight;
            check.owner = owner;
            check.alertList = alertList;
            return checks.save(check, AUTHOR, clock.instant())
                    .call(checks::flush)
                    .replaceWith(check);
        });
    }
}
