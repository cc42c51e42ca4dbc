package dev.assay.engine.sodacl;

import dev.assay.engine.anomaly.Direction;
import dev.assay.engine.anomaly.Settings;
import dev.assay.engine.anomaly.Timestamps;
import dev.assay.engine.check.Baseline;
import dev.assay.engine.check.Threshold;
import dev.assay.engine.yaml.Fields;
import dev.assay.engine.yaml.Hints;
import dev.assay.engine.yaml.YamlNode;
import dev.assay.engine.yaml.YamlNode.Scalar;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads the words that stand before the metric of a change or anomaly check, and an anomaly check's keys. */
final class HistorySyntax {
    // A user's own metric may be named "change", so the word alone does not start a change check.
    private static final Pattern CHANGE = Pattern.compile("(?U)change\\s++(?:[\\w.-]++\\s++){0,6}?for\\b");
    private static final Map<String, Integer> LEVELS =
            Map.of("low", 3, "medium", Settings.DEFAULT_SENSITIVITY, "high", 7);
    private static final String TRAINING = "training_dataset_parameters";
    private static final String WINDOW = "window_length";
    private static final int MIN_WINDOW = 14;
    private static final int MAX_HOLIDAYS = 2000;

    /** What stands before {@code for} in a change check. */
    record ChangeWords(Baseline baseline, int last, boolean percent) {
        Threshold limitedBy(Threshold limits) {
            return new Threshold.Change(baseline, last, percent, limits);
        }
    }

    private HistorySyntax() {}

    /** Reads {@code change avg last 7 percent for} or the like, if that is next. */
    static Optional<ChangeWords> change(Cursor line) {
        if (!CHANGE.matcher(line.rest()).lookingAt()) {
            return Optional.empty();
        }
        line.expect("change");
        boolean percent = line.accept("percent");
        Baseline baseline = Baseline.PREVIOUS;
        for (Baseline candidate : Baseline.values()) {
            if (baseline == Baseline.PREVIOUS && candidate != Baseline.PREVIOUS && line.accept(candidate.text())) {
                baseline = candidate;
            }
        }
        int last = baseline.isAggregate() ? last(line) : 0;
        percent = percent || line.accept("percent");
        if (!line.accept("for")) {
            throw line.expected("'for', 'percent for', 'avg last N', 'min last N', 'max last N', 'same time yesterday',"
                    + " 'same day last week' or 'same day last month'");
        }
        return Optional.of(new ChangeWords(baseline, last, percent));
    }

    /** Moves past the words of an anomaly check, if they are next. */
    static boolean startsAnomaly(Cursor line) {
        return line.accept("anomaly detection for") || line.accept("anomaly score for");
    }

    /** Reads what follows the metric of an anomaly check. */
    static Threshold anomaly(Cursor line, Fields keys, SourceFile file) {
        line.accept("< default");
        line.expectEnd(". An anomaly check takes no threshold. To widen or narrow its range, set 'sensitivity'");
        ignore(keys, "model", "Assay has one model. List holidays under 'holidays'", file);
        ignore(keys, "severity_level_parameters", "set 'sensitivity' or 'warn_only'", file);
        // Both spellings are one kind of check here, so there is nothing to take over.
        keys.get("take_over_existing_anomaly_score_check");
        return new Threshold.Anomaly(
                keys.get("sensitivity").map(HistorySyntax::sensitivity).orElse(Settings.DEFAULT_SENSITIVITY),
                keys.get("direction").map(HistorySyntax::direction).orElse(Direction.BOTH),
                keys.get("holidays").map(HistorySyntax::holidays).orElse(List.of()),
                keys.bool("warn_only").orElse(false),
                keys.get(TRAINING)
                        .map(node -> window(node.asFields("'" + TRAINING + "'"), file))
                        .orElse(0));
    }

    static void write(Threshold.Anomaly anomaly, Keys keys) {
        keys.number(
                "sensitivity", anomaly.sensitivity() == Settings.DEFAULT_SENSITIVITY ? null : anomaly.sensitivity());
        keys.text(
                "direction",
                anomaly.direction() == Direction.BOTH
                        ? null
                        : anomaly.direction().name().toLowerCase(Locale.ROOT));
        keys.list(
                "holidays",
                anomaly.holidays().stream()
                        .map(day -> Scalar.plain(day.toString()))
                        .toList());
        if (anomaly.warnOnly()) {
            keys.add("warn_only", Scalar.plain("true"));
        }
        Keys training = new Keys();
        training.number(WINDOW, anomaly.windowLength() == 0 ? null : anomaly.windowLength());
        keys.map(TRAINING, training);
    }

    private static int last(Cursor line) {
        int start = line.position();
        double count = line.number().doubleValue();
        if (count < 1 || count > Threshold.Change.MAX_LAST || count != Math.rint(count)) {
            throw line.error(start, "'last' takes a whole number from 1 to " + Threshold.Change.MAX_LAST);
        }
        return (int) count;
    }

    private static int sensitivity(YamlNode node) {
        Integer level = LEVELS.get(node.asText("'sensitivity'").strip().toLowerCase(Locale.ROOT));
        return level == null
                ? node.asInteger("'sensitivity'", Settings.MIN_SENSITIVITY, Settings.MAX_SENSITIVITY)
                : level;
    }

    private static Direction direction(YamlNode node) {
        String text = node.asText("'direction'").strip();
        return Arrays.stream(Direction.values())
                .filter(direction -> direction.name().equalsIgnoreCase(text))
                .findFirst()
                .orElseThrow(() -> node.error("'direction' must be up, down or both, not " + Hints.quote(text)));
    }

    private static List<LocalDate> holidays(YamlNode node) {
        List<YamlNode> days = node.asList("'holidays'");
        if (days.size() > MAX_HOLIDAYS) {
            throw node.error("'holidays' is limited to " + MAX_HOLIDAYS + " dates");
        }
        return days.stream().map(HistorySyntax::holiday).toList();
    }

    private static LocalDate holiday(YamlNode node) {
        String text = node.asText("A holiday").strip();
        return Timestamps.date(text)
                .orElseThrow(() -> node.error("A holiday is a date such as 2026-10-01, not " + Hints.quote(text)));
    }

    private static int window(Fields training, SourceFile file) {
        ignore(training, "frequency", "a series has one point for each execution_date", file);
        ignore(training, "aggregation_function", "a series has one point for each execution_date", file);
        int length = training.integer(WINDOW, MIN_WINDOW, Integer.MAX_VALUE).orElse(0);
        training.refuseOthers();
        return length;
    }

    private static void ignore(Fields keys, String key, String advice, SourceFile file) {
        keys.get(key).ifPresent(node -> file.notice(node, "'" + key + "' has no effect: " + advice));
    }
}
