package dev.assay.master.series;

import dev.assay.engine.check.Assertion;
import dev.assay.engine.check.Check;
import dev.assay.engine.check.Threshold;
import dev.assay.engine.history.Gauge;
import dev.assay.engine.history.HistoryNeed;
import dev.assay.engine.history.Judge;
import dev.assay.engine.sodacl.StoredCheck;
import dev.assay.engine.sodacl.Variables;
import dev.assay.engine.yaml.InvalidInput;
import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.metadata.database.Digests;
import dev.assay.metadata.series.Measured;
import dev.assay.metadata.series.MeasurementStore;
import dev.assay.v1.Result;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A check whose verdicts follow from its measurements.
 *
 * @param metricKey equal for checks that measure the same, whatever their thresholds
 * @param need how much of the past it reads; null for an ordinary check
 */
record Rule(
        Check check,
        ZoneId zone,
        String metricKey,
        @Nullable HistoryNeed need) {
    private static final Pattern HISTORY_WORDS = Pattern.compile("\\b(changes?|anomaly)\\b", Pattern.CASE_INSENSITIVE);
    // Every run's variables must give the same key.
    private static final Variables ANY_RUN = Variables.forRun(
            Instant.EPOCH,
            Instant.EPOCH.plus(Duration.ofDays(1)),
            Instant.EPOCH.plus(Duration.ofDays(1)),
            ZoneOffset.UTC);

    /** A quick look that spares ordinary checks the parser and the database. */
    static boolean mayReadHistory(String checkYml) {
        return HISTORY_WORDS.matcher(checkYml).find();
    }

    /** Empty if the text does not parse, or the check has no metric. */
    static Optional<Rule> of(String checkYml, DatasetRow dataset) {
        Check check;
        try {
            check = StoredCheck.parse(checkYml, dataset.dbName, dataset.tableName, ANY_RUN);
        } catch (InvalidInput e) {
            return Optional.empty();
        }
        // The same check measures other rows once its table is partitioned, or is cut another way.
        String partitions = dataset.readPartitioning()
                .map(cut -> "\n" + cut.getColumn() + " " + cut.getGrain())
                .orElse("");
        return Judge.metricKey(check)
                .map(key -> new Rule(
                        check,
                        ZoneId.of(dataset.timeZone),
                        Digests.sha256(key + partitions),
                        Judge.need(check).orElse(null)));
    }

    static Optional<Rule> withHistory(String checkYml, DatasetRow dataset) {
        return mayReadHistory(checkYml) ? of(checkYml, dataset).filter(rule -> rule.need != null) : Optional.empty();
    }

    boolean detectsAnomalies() {
        return Gauge.of(check).stream().anyMatch(gauge -> gauge.threshold() instanceof Threshold.Anomaly);
    }

    /** Such a check is judged by the order of its runs, not of its dates. */
    boolean watchesSchema() {
        return check.assertion() instanceof Assertion.Schema;
    }

    Window window() {
        return need == null ? Window.NONE : new Window(need.points(), need.reach());
    }

    MeasurementStore.Key keyFor(long checkId) {
        return new MeasurementStore.Key(checkId, metricKey);
    }

    /** Judges dates of {@code log}. It is quickest when they come in order. */
    Function<Measured, List<Result>> judge(SeriesLog log) {
        Judge judge = new Judge(check, zone);
        return measured -> judge.judge(measured.date(), measured.segments(), log.before(measured.date(), window()));
    }
}
