package dev.assay.engine.history;

import dev.assay.engine.check.Assertion;
import dev.assay.engine.check.Check;
import dev.assay.engine.check.Condition;
import dev.assay.engine.check.Durations;
import dev.assay.engine.check.Metric;
import dev.assay.engine.check.Threshold;
import dev.assay.v1.Result;
import dev.assay.v1.ResultDetail;
import dev.assay.v1.Unit;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One number that a check judges: its only one, or one for each group or stage.
 *
 * @param name the inner check's or the stage's, else empty
 * @param metric null for a number that is not a metric, such as a column of a {@code group by}
 * @param text the threshold, for people to read
 * @param unit of the value that is judged, which for a change is not always the metric's
 */
public record Gauge(String name, @Nullable Metric metric, Threshold threshold, String text, Unit unit) {
    private static final Threshold NO_LIMITS = new Threshold.Zones(null, null);
    private static final MathContext SHOWN = new MathContext(6);

    /** Those of a check. A kind that has no threshold over its value has none. */
    public static List<Gauge> of(Check check) {
        return check.assertion().accept(new Finder(check.thresholdText()));
    }

    /** The one of some gauges that a result's segment belongs to. */
    public static Optional<Gauge> find(List<Gauge> gauges, String segment) {
        return gauges.stream()
                .filter(gauge -> segment.equals(gauge.name) || segment.startsWith(gauge.name + " ["))
                .max(Comparator.comparingInt(gauge -> gauge.name.length()));
    }

    /** A result with its threshold, its unit and the bounds that a chart draws, and no verdict yet. */
    public Result.Builder result() {
        ResultDetail.Builder detail = ResultDetail.newBuilder();
        Optional.ofNullable(threshold.fail()).map(Condition::bounds).ifPresent(detail::addAllFailBounds);
        Optional.ofNullable(threshold.warn()).map(Condition::bounds).ifPresent(detail::addAllWarnBounds);
        return Result.newBuilder().setCheckAttribute(text).setUnit(unit).setDetail(detail);
    }

    /** A measurement for people to read. */
    String spell(double value) {
        return metric != null && metric.isDuration() ? Durations.ofMillis(value) : rounded(value);
    }

    /** To six digits, but never fewer than two decimal places. */
    static String rounded(double value) {
        BigDecimal exact = BigDecimal.valueOf(value);
        BigDecimal shown = Math.abs(value) >= 1000 ? exact.setScale(2, RoundingMode.HALF_EVEN) : exact.round(SHOWN);
        return shown.stripTrailingZeros().toPlainString();
    }

    private static Gauge of(String name, @Nullable Metric metric, Threshold threshold, String text) {
        Unit unit = Unit.UNIT_UNSPECIFIED;
        if ((threshold instanceof Threshold.Change change && change.percent())
                || (metric != null && metric.percent())) {
            unit = Unit.UNIT_PERCENT;
        } else if (metric != null && metric.isDuration()) {
            unit = Unit.UNIT_MILLISECONDS;
        }
        return new Gauge(name, metric, threshold, text, unit);
    }

    private record Finder(String text) implements Assertion.Visitor<List<Gauge>> {
        @Override
        public List<Gauge> measure(Assertion.Measure measure) {
            return only(measure.metric(), measure.threshold());
        }

        @Override
        public List<Gauge> freshness(Assertion.Freshness freshness) {
            return only(freshness.metric(), freshness.threshold());
        }

        @Override
        public List<Gauge> reference(Assertion.Reference reference) {
            return only(null, reference.threshold());
        }

        @Override
        public List<Gauge> comparison(Assertion.Comparison comparison) {
            return List.of();
        }

        @Override
        public List<Gauge> schema(Assertion.Schema schema) {
            return List.of();
        }

        @Override
        public List<Gauge> failedRows(Assertion.FailedRows failedRows) {
            return only(null, failedRows.threshold());
        }

        @Override
        public List<Gauge> failedRowsQuery(Assertion.FailedRowsQuery failedRows) {
            return only(null, failedRows.threshold());
        }

        @Override
        public List<Gauge> groupBy(Assertion.GroupBy groupBy) {
            return groupBy.checks().stream()
                    .map(inner -> of(
                            inner.name(),
                            null,
                            inner.threshold(),
                            inner.threshold().text()))
                    .toList();
        }

        @Override
        public List<Gauge> groupEvolution(Assertion.GroupEvolution evolution) {
            return List.of();
        }

        @Override
        public List<Gauge> funnel(Assertion.Funnel funnel) {
            return funnel.stages().stream()
                    .map(stage -> new Gauge(
                            stage.name(),
                            null,
                            Objects.requireNonNullElse(stage.threshold(), NO_LIMITS),
                            stage.thresholdText(),
                            stage.percent() ? Unit.UNIT_PERCENT : Unit.UNIT_UNSPECIFIED))
                    .toList();
        }

        private List<Gauge> only(@Nullable Metric metric, Threshold threshold) {
            return List.of(of("", metric, threshold, text));
        }
    }
}
