package dev.assay.master.series;

import dev.assay.master.access.Caller;
import dev.assay.master.catalog.Datasets;
import dev.assay.master.check.CheckInspector;
import dev.assay.master.partition.PartitionRuns;
import dev.assay.master.rpc.Problems;
import dev.assay.master.rpc.Refusal;
import dev.assay.master.schedule.Interval;
import dev.assay.master.schedule.Schedule;
import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.metadata.database.Transactions;
import dev.assay.v1.BacktestRuleRequest;
import dev.assay.v1.BacktestRuleResponse;
import dev.assay.v1.BacktestRuleResponse.Basis;
import dev.assay.v1.Problem;
import dev.assay.v1.Result;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Says what a rule would have said of the past. */
@ApplicationScoped
class Backtests {
    private static final int DEFAULT_DAYS = 90;
    private static final int MAX_DAYS = 366;
    private static final int ENOUGH_STORED_DATES = 28;

    private final Transactions transactions;
    private final Datasets datasets;
    private final StoredPast stored;
    private final PastPartitions partitions;
    private final Pasts pasts;
    private final Clock clock;

    Backtests(
            Transactions transactions,
            Datasets datasets,
            StoredPast stored,
            PastPartitions partitions,
            Pasts pasts,
            Clock clock) {
        this.transactions = transactions;
        this.datasets = datasets;
        this.stored = stored;
        this.partitions = partitions;
        this.pasts = pasts;
        this.clock = clock;
    }

    Uni<BacktestRuleResponse> run(BacktestRuleRequest request, Caller caller) {
        Problems problems = new Problems();
        problems.range("days", request.getDays(), 0, MAX_DAYS);
        problems.throwIfAny();
        return transactions
                .run(() -> datasets.require("dataset_name", request.getDatasetName()))
                .chain(dataset -> {
                    CheckInspector.Findings found = CheckInspector.inspect(request.getCheckYml(), dataset);
                    caller.requireSources(found.otherSourceNames());
                    found.problems().forEach(problems::add);
                    problems.throwIfAny();
                    return new Backtest(dataset, request).run();
                });
    }

    /** One rule on one stretch of one dataset's past. */
    private final class Backtest {
        private final DatasetRow dataset;
        private final String checkYml;
        private final Optional<Rule> rule;
        private final Schedule schedule;
        private final Instant now = clock.instant();
        private final Instant from;
        private final BacktestTally tally;

        Backtest(DatasetRow dataset, BacktestRuleRequest request) {
            int days = request.getDays() == 0 ? DEFAULT_DAYS : request.getDays();
            this.dataset = dataset;
            this.checkYml = request.getCheckYml();
            this.rule = Rule.of(checkYml, dataset);
            this.schedule = PartitionRuns.intervals(dataset);
            this.from = LocalDate.ofInstant(now, schedule.zone())
                    .minusDays(days)
                    .atStartOfDay(schedule.zone())
                    .toInstant();
            this.tally = new BacktestTally(days, now);
        }

        Uni<BacktestRuleResponse> run() {
            Uni<StoredPast.Found> finding = rule.map(
                            known -> transactions.run(() -> stored.find(known, dataset, from, now)))
                    .orElseGet(() -> Uni.createFrom().item(new StoredPast.Found(new TreeMap<>(), List.of())));
            return finding.chain(found -> {
                List<Instant> wanted = newestPartitions();
                long known = wanted.stream().filter(found.dates()::containsKey).count();
                // Reading the source costs its owner something, so a shorter history that is stored comes first.
                return wanted.isEmpty() || known >= Math.min(ENOUGH_STORED_DATES, wanted.size())
                        ? judge(found, Basis.STORED)
                        : partitions
                                .measure(dataset, checkYml, wanted)
                                .chain(measured -> judgeMeasured(found, measured));
            });
        }

        private List<Instant> newestPartitions() {
            if (dataset.partitioning == null) {
                return List.of();
            }
            // A rule that reads the past needs some before its first date, too.
            boolean learns = rule.filter(known -> known.need() != null).isPresent();
            return Stream.iterate(schedule.before(schedule.holding(now)), schedule::before)
                    .map(Interval::start)
                    .limit(PastPartitions.MAX_PARTITIONS)
                    .takeWhile(start -> learns || !start.isBefore(from))
                    .toList();
        }

        private Uni<BacktestRuleResponse> judgeMeasured(
                StoredPast.Found found, SortedMap<Instant, List<Result>> measured) {
            if (!measured.isEmpty() && measured.values().stream().noneMatch(Readings::isMeasured)) {
                String reason = measured.values().stream()
                        .flatMap(List::stream)
                        .filter(result -> result.getState() == Result.State.ERROR)
                        .map(Result::getReason)
                        .findFirst()
                        .orElse("the rule gave no result");
                throw Refusal.of("check_yml", Problem.Reason.SOURCE_ERROR, reason);
            }
            if (rule.filter(known -> known.need() != null).isEmpty()) {
                measured.forEach(tally::add);
                return Uni.createFrom().item(tally.response(Basis.MEASURED));
            }
            measured.forEach((date, results) -> {
                if (Readings.isMeasured(results)) {
                    found.dates().put(date, Readings.of(date, 0, results));
                }
            });
            return judge(found, Basis.MEASURED);
        }

        private Uni<BacktestRuleResponse> judge(StoredPast.Found found, Basis basis) {
            return transactions
                    .run(() -> stored.log(found, dataset))
                    .chain(log -> pasts.compute(() -> {
                        rule.map(known -> known.judge(log))
                                .ifPresent(judge -> log.from(from)
                                        .forEach(measured -> tally.add(measured.date(), judge.apply(measured))));
                        return tally.response(basis);
                    }));
        }
    }
}
