package dev.assay.engine.form;

import dev.assay.engine.anomaly.Direction;
import dev.assay.engine.anomaly.Settings;
import dev.assay.engine.check.Baseline;
import dev.assay.engine.check.Difference;
import dev.assay.engine.check.Threshold;
import dev.assay.engine.yaml.Hints;
import dev.assay.v1.Rule;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/** Converts, in both directions, the parts of a rule that compare with the past. */
final class HistoryForms {
    private HistoryForms() {}

    static Rule.Change write(Threshold.Change change) {
        return Rule.Change.newBuilder()
                .setBaseline(Rule.Change.Baseline.valueOf(change.baseline().name()))
                .setLast(change.last())
                .setPercent(change.percent())
                .build();
    }

    static Rule.Anomaly write(Threshold.Anomaly anomaly) {
        return Rule.Anomaly.newBuilder()
                .setSensitivity(anomaly.sensitivity() == Settings.DEFAULT_SENSITIVITY ? 0 : anomaly.sensitivity())
                .setDirection(
                        switch (anomaly.direction()) {
                            case BOTH -> Rule.Anomaly.Direction.DIRECTION_UNSPECIFIED;
                            case UP -> Rule.Anomaly.Direction.UP;
                            case DOWN -> Rule.Anomaly.Direction.DOWN;
                        })
                .addAllHolidays(
                        anomaly.holidays().stream().map(LocalDate::toString).toList())
                .setWarnOnly(anomaly.warnOnly())
                .setWindowLength(anomaly.windowLength())
                .build();
    }

    static Threshold read(Rule.Change form, Threshold limits, String field, FormFields fields) {
        boolean known = form.getBaseline() != Rule.Change.Baseline.BASELINE_UNSPECIFIED
                && form.getBaseline() != Rule.Change.Baseline.UNRECOGNIZED;
        fields.require(known, field + ".baseline");
        Baseline baseline = known ? Baseline.valueOf(form.getBaseline().name()) : Baseline.PREVIOUS;
        int last = baseline.isAggregate() ? form.getLast() : 0;
        fields.require(last != 0 || !baseline.isAggregate(), field + ".last");
        if (last < 0 || last > Threshold.Change.MAX_LAST) {
            fields.refuse(field + ".last", "This must be from 1 to " + Threshold.Change.MAX_LAST);
        }
        return new Threshold.Change(baseline, last, form.getPercent(), limits);
    }

    static Threshold read(Rule.Anomaly form, String field, FormFields fields) {
        if (form.getSensitivity() < 0 || form.getSensitivity() > Settings.MAX_SENSITIVITY) {
            fields.refuse(field + ".sensitivity", "This must be from 1 to " + Settings.MAX_SENSITIVITY);
        }
        List<LocalDate> holidays = new ArrayList<>();
        for (String day : form.getHolidaysList()) {
            try {
                holidays.add(LocalDate.parse(day.strip()));
            } catch (DateTimeException e) {
                fields.refuse(field + ".holidays", Hints.quote(day) + " is not a date such as 2026-10-01");
            }
        }
        Direction direction = switch (form.getDirection()) {
            case UP -> Direction.UP;
            case DOWN -> Direction.DOWN;
            case DIRECTION_UNSPECIFIED, UNRECOGNIZED -> Direction.BOTH;
        };
        return new Threshold.Anomaly(
                form.getSensitivity() == 0 ? Settings.DEFAULT_SENSITIVITY : form.getSensitivity(),
                direction,
                holidays,
                form.getWarnOnly(),
                fields.count(form.getWindowLength(), field + ".window_length"));
    }

    /** The differences that a list of the form's {@code COLUMN_...} or {@code GROUP_...} values names. */
    static List<Difference> differences(List<? extends Enum<?>> changes) {
        return Difference.OF_COLUMNS.stream()
                .filter(difference ->
                        changes.stream().anyMatch(change -> change.name().endsWith("_" + difference.name())))
                .toList();
    }
}
