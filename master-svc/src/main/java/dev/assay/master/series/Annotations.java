package dev.assay.master.series;

import dev.assay.engine.anomaly.Timestamps;
import dev.assay.master.access.Caller;
import dev.assay.master.audit.AuditLog;
import dev.assay.master.catalog.Datasets;
import dev.assay.master.rpc.Problems;
import dev.assay.master.rpc.Refusal;
import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.metadata.check.CheckStore;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Transactions;
import dev.assay.metadata.history.Named;
import dev.assay.metadata.history.ResultReader;
import dev.assay.metadata.result.ResultRow;
import dev.assay.metadata.series.SeriesStore;
import dev.assay.metadata.series.Verdicts;
import dev.assay.v1.Holidays;
import dev.assay.v1.Problem;
import dev.assay.v1.Result;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** What users tell the anomaly detector: which points were expected, and which days are holidays. */
@ApplicationScoped
public class Annotations {
    private static final String RESULT = "result_id";
    private static final String DATASET = "dataset_name";
    private static final int MAX_HOLIDAYS = 2000;

    private final Transactions transactions;
    private final Datasets datasets;
    private final CheckStore checks;
    private final ResultReader results;
    private final SeriesStore series;
    private final Verdicts verdicts;
    private final Reviews reviews;
    private final AuditLog audit;
    private final Clock clock;

    Annotations(
            Transactions transactions,
            Datasets datasets,
            CheckStore checks,
            ResultReader results,
            SeriesStore series,
            Verdicts verdicts,
            Reviews reviews,
            AuditLog audit,
            Clock clock) {
        this.transactions = transactions;
        this.datasets = datasets;
        this.checks = checks;
        this.results = results;
        this.series = series;
        this.verdicts = verdicts;
        this.reviews = reviews;
        this.audit = audit;
        this.clock = clock;
    }

    /** Returns the id of the point's current result. */
    Uni<Long> setExpected(long resultId, boolean expected, Caller caller) {
        // Read in a transaction of its own, so that nothing read before the lock is trusted after it.
        return transactions
                .run(() -> results.find(resultId)
                        .map(found -> found.orElseThrow(() -> Refusal.notFound(RESULT, "result", resultId)))
                        .chain(result ->
                                results.detail(result.row()).map(detail -> Map.entry(result, detail.getCheckYml()))))
                .chain(found ->
                        transactions.run(() -> datasets.lock(found.getKey().row().datasetId)
                                .invoke(dataset -> requirePoint(found.getKey().row(), found.getValue(), dataset))
                                .call(dataset -> mark(dataset, found.getKey(), expected, caller))
                                .chain(() -> currentId(found.getKey().row()))));
    }

    Uni<Holidays> holidays(String datasetName) {
        return transactions.run(() -> datasets.require(DATASET, datasetName)
                .chain(dataset -> series.holidays(dataset.id).map(dates -> message(dataset, dates))));
    }

    Uni<Holidays> setHolidays(String datasetName, List<String> typed, Caller caller) {
        Problems problems = new Problems();
        List<String> dates = checkedDates("dates", typed, problems);
        problems.throwIfAny();
        return transactions.run(() -> datasets.lock(DATASET, datasetName)
                .call(dataset -> series.holidays(dataset.id).chain(old -> replace(dataset, old, dates, caller)))
                .map(dataset -> message(dataset, dates)));
    }

    /** Replaces a locked dataset's holidays in the open transaction, and says whether that changed them. */
    public Uni<Boolean> applyHolidays(DatasetRow dataset, List<String> typed, Caller caller, Problems problems) {
        List<String> dates = checkedDates("holidays", typed, problems);
        return series.holidays(dataset.id)
                .call(old -> replace(dataset, old, dates, caller))
                .map(old -> !old.equals(dates));
    }

    private Uni<Void> mark(DatasetRow dataset, Named<ResultRow> result, boolean expected, Caller caller) {
        ResultRow point = result.row();
        return series.setExpected(point, expected)
                .chain(changed -> !changed
                        ? Steps.done()
                        : review(dataset, point.checkId, point.executionDate, point.executionDate)
                                .chain(() -> audit.record(
                                        caller,
                                        expected ? "result.mark_expected" : "result.unmark_expected",
                                        dataset.datasetName + "/" + result.checkName(),
                                        (point.executionDate + " " + point.segment).strip())));
    }

    private Uni<Long> currentId(ResultRow point) {
        return verdicts.current(point.checkId, point.executionDate)
                .map(rows -> rows.stream()
                        .filter(row -> row.segment.equals(point.segment))
                        .findFirst()
                        .orElse(point)
                        .id);
    }

    private Uni<Void> replace(DatasetRow dataset, List<String> old, List<String> dates, Caller caller) {
        NavigableSet<String> changed = new TreeSet<>(old);
        for (String date : dates) {
            if (!changed.remove(date)) {
                changed.add(date);
            }
        }
        if (changed.isEmpty()) {
            return Steps.done();
        }
        ZoneId zone = ZoneId.of(dataset.timeZone);
        Instant from = LocalDate.parse(changed.first()).atStartOfDay(zone).toInstant();
        Instant to =
                LocalDate.parse(changed.last()).plusDays(1).atStartOfDay(zone).toInstant();
        return series.setHolidays(dataset.id, dates)
                .chain(() -> checks.ofDataset(dataset.id))
                .chain(rows -> Steps.forEach(
                        rows.stream()
                                .filter(check -> isAnomalyCheck(check.checkYml, dataset))
                                .toList(),
                        check -> review(dataset, check.id, from, to)))
                .chain(() -> audit.record(caller, "dataset.set_holidays", dataset.datasetName, dates.size() + " days"));
    }

    private Uni<Void> review(DatasetRow dataset, long checkId, Instant from, Instant to) {
        return series.state(checkId)
                .invoke(state -> state.version++)
                .chain(state -> reviews.review(dataset, state, from, to, clock.instant()));
    }

    private static void requirePoint(ResultRow result, String checkYml, DatasetRow dataset) {
        if (!isAnomalyCheck(checkYml, dataset)) {
            throw Refusal.of(RESULT, Problem.Reason.WRONG_STATE, "only a result of an anomaly check can be expected");
        }
        if (result.state == Result.State.ERROR) {
            throw Refusal.of(RESULT, Problem.Reason.WRONG_STATE, "this result is an error, so it measured nothing");
        }
    }

    private static boolean isAnomalyCheck(String checkYml, DatasetRow dataset) {
        return Rule.withHistory(checkYml, dataset)
                .filter(Rule::detectsAnomalies)
                .isPresent();
    }

    private static List<String> checkedDates(String field, List<String> typed, Problems problems) {
        Set<String> dates = new TreeSet<>();
        if (problems.maxCount(field, typed, MAX_HOLIDAYS)) {
            for (int index = 0; index < typed.size(); index++) {
                Optional<LocalDate> date = Timestamps.date(typed.get(index));
                if (date.isPresent()) {
                    dates.add(date.get().toString());
                } else if (!typed.get(index).isBlank()) {
                    problems.add(
                            field + "[" + index + "]",
                            Problem.Reason.INVALID_DATE,
                            "'" + typed.get(index) + "' is not a date: write the year first, as in 2026-10-01");
                }
            }
        }
        return List.copyOf(dates);
    }

    private static Holidays message(DatasetRow dataset, List<String> dates) {
        return Holidays.newBuilder()
                .setDatasetName(dataset.datasetName)
                .addAllDates(dates)
                .build();
    }
}
