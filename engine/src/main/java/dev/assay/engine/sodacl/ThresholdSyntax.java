package dev.assay.engine.sodacl;

import dev.assay.engine.check.Condition;
import dev.assay.engine.check.Threshold;
import dev.assay.engine.check.Tolerance;
import dev.assay.engine.yaml.Fields;
import dev.assay.engine.yaml.Hints;
import dev.assay.engine.yaml.YamlNode;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;

/** Reads conditions, zones, limits of age and tolerances. */
final class ThresholdSyntax {
    private static final Pattern OPERATOR = Pattern.compile("[<>=!]+");
    private static final Pattern AGE_PART = Pattern.compile("\\d{1,9}[dhms](?![a-zA-Z])");
    private static final Pattern BARE_ZERO = Pattern.compile("0(?![\\w.])");
    private static final Duration MAX_AGE = Duration.ofDays(1_000_000);

    private ThresholdSyntax() {}

    /** Reads a condition that ends the line. */
    static Condition condition(Cursor line, ToDoubleFunction<Cursor> number) {
        boolean negated = line.accept("not between");
        Condition condition = negated || line.accept("between")
                ? between(line, negated, number)
                : new Condition.Compare(operator(line), number.applyAsDouble(line));
        line.expectEnd(" after the threshold");
        return condition;
    }

    /** The {@code warn} and {@code fail} keys, if there is either. */
    static Optional<Threshold> zones(Fields keys) {
        return zones(keys, ThresholdSyntax::number);
    }

    static Optional<Threshold> zones(Fields keys, ToDoubleFunction<Cursor> number) {
        Condition warn = zone(keys, "warn").map(line -> condition(line, number)).orElse(null);
        Condition fail = zone(keys, "fail").map(line -> condition(line, number)).orElse(null);
        return warn == null && fail == null ? Optional.empty() : Optional.of(new Threshold.Zones(warn, fail));
    }

    /** The limit in a zone such as {@code warn: when > 6h}. */
    static Optional<Duration> ageZone(Fields keys, String key) {
        return zone(keys, key).map(line -> age(line, ">"));
    }

    /** Reads {@code < 1d6h} or the like, which ends the line. */
    static Duration age(Cursor line, String direction) {
        if (!line.accept(direction + "=") && !line.accept(direction)) {
            throw line.expected("'" + direction + "' and an age, as in '" + direction + " 1d'");
        }
        return duration(line, () -> !line.atEnd());
    }

    /** Reads a length of time, which may be negative, as milliseconds. Only zero needs no unit. */
    static double millis(Cursor line) {
        boolean negative = !line.accept("+") && line.accept("-");
        if (line.accept(BARE_ZERO).isPresent()) {
            return 0;
        }
        long millis = duration(
                        line,
                        () -> !line.atEnd() && Character.isDigit(line.rest().charAt(0)))
                .toMillis();
        return (double) (negative ? -millis : millis);
    }

    private static Duration duration(Cursor line, BooleanSupplier continues) {
        int start = line.position();
        Duration age = Duration.ZERO;
        do {
            String part = line.accept(AGE_PART).orElseThrow(() -> line.expected("an age such as 1d, 6h or 1h30m"));
            long count = Long.parseLong(part.substring(0, part.length() - 1));
            age = age.plus(
                    switch (part.charAt(part.length() - 1)) {
                        case 'd' -> Duration.ofDays(count);
                        case 'h' -> Duration.ofHours(count);
                        case 'm' -> Duration.ofMinutes(count);
                        default -> Duration.ofSeconds(count);
                    });
        } while (continues.getAsBoolean());
        if (age.compareTo(MAX_AGE) > 0) {
            throw line.error(start, "This age is above the limit of a million days");
        }
        return age;
    }

    static Tolerance tolerance(YamlNode node) {
        Cursor line = new Cursor(node.asScalar("'tolerance'"));
        Tolerance tolerance = new Tolerance(line.number().doubleValue() + 0.0, line.accept("%"));
        line.expectEnd(". A tolerance is a number, such as 0.01, or a share, such as 0.5%");
        if (tolerance.amount() < 0) {
            throw node.error("A tolerance cannot be negative");
        }
        return tolerance;
    }

    private static Optional<Cursor> zone(Fields keys, String key) {
        return keys.get(key).map(node -> {
            Cursor line = new Cursor(node.asScalar("'" + key + "'"));
            line.expect("when");
            return line;
        });
    }

    private static Condition between(Cursor line, boolean negated, ToDoubleFunction<Cursor> number) {
        int start = line.position();
        boolean lowerOpen = !line.accept("[") && line.accept("(");
        double lower = number.applyAsDouble(line);
        line.expect("and");
        double upper = number.applyAsDouble(line);
        boolean upperOpen = !line.accept("]") && line.accept(")");
        if (lower > upper) {
            throw line.error(start, "The lower end of this range is above the upper end");
        }
        return new Condition.Between(lower, lowerOpen, upper, upperOpen, negated);
    }

    private static Condition.Operator operator(Cursor line) {
        int start = line.position();
        String symbol =
                line.accept(OPERATOR).orElseThrow(() -> line.expected("a comparison such as '> 0', or 'between'"));
        for (Condition.Operator operator : Condition.Operator.values()) {
            if (operator.symbol().equals(symbol.equals("<>") ? "!=" : symbol)) {
                return operator;
            }
        }
        throw line.error(start, "Unknown comparison " + Hints.quote(symbol) + ". Use one of < <= = != >= >");
    }

    static double number(Cursor line) {
        // Adding zero turns -0.0 into 0.0, which prints the same and must be equal.
        double number = line.number().doubleValue() + 0.0;
        line.accept("%");
        return number;
    }
}
