package dev.assay.engine.sodacl;

import dev.assay.engine.check.Assertion;
import dev.assay.engine.check.Metric;
import dev.assay.engine.yaml.Hints;
import dev.assay.engine.yaml.Problem;
import dev.assay.engine.yaml.YamlNode;
import dev.assay.engine.yaml.YamlNode.Entry;
import dev.assay.engine.yaml.YamlNode.Scalar;
import java.time.Instant;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fills in variables: those of the scan or run, and those that files have defined so far. */
final class Scope {
    static final String NAME = "[\\p{L}_][\\p{L}\\p{N}_]*+";

    private static final int MAX_FILLED_CHARACTERS = 4 * 1024 * 1024;
    private static final Pattern USE = Pattern.compile("\\$\\{\\s*+([\\p{L}_][^{}]{0,200}+)}");
    private static final Pattern EXPRESSION =
            Pattern.compile("(" + NAME + ")((?:\\s*+[+-]\\s*+\\d{1,5}(?:mo|[wdhm])){0,4})\\s*+(?::\\s*+(.+))?");
    private static final Pattern SHIFT = Pattern.compile("([+-])\\s*(\\d+)([a-z]+)");
    private static final Pattern ENV_VAR = Pattern.compile("env_var\\(\\s*['\"](" + NAME + ")['\"]\\s*\\)");

    private final Variables variables;
    private final Consumer<Problem> notices;
    private final Map<String, String> defined = new LinkedHashMap<>();
    private long filledCharacters;

    Scope(Variables variables, Consumer<Problem> notices) {
        this.variables = variables;
        this.notices = notices;
    }

    /** The names of the variables that a text uses. */
    static Set<String> namesIn(String text) {
        Set<String> names = new LinkedHashSet<>();
        Matcher use = USE.matcher(text);
        while (use.find()) {
            Matcher expression = EXPRESSION.matcher(use.group(1).strip());
            if (expression.matches()) {
                names.add(expression.group(1));
            }
        }
        return names;
    }

    /** The variable that an age is measured from. A check names it bare, so {@link #namesIn} does not find it. */
    static Optional<String> clockOf(Assertion assertion) {
        if (assertion instanceof Assertion.Freshness freshness) {
            return Optional.of(freshness.variable());
        }
        return assertion instanceof Assertion.Measure measure && measure.metric() instanceof Metric.Age age
                ? Optional.of(age.variable())
                : Optional.empty();
    }

    ZoneId zone() {
        return variables.zone();
    }

    void define(Entry definition) {
        Scalar key = definition.key();
        if (!key.text().matches(NAME)) {
            throw key.error(Hints.quote(key.text()) + " cannot name a variable: use letters, digits and _");
        }
        if (variables.unknown() == Variables.Unknown.IS_AN_ERROR
                && variables.times().containsKey(key.text())) {
            throw key.error("Each run sets '" + key.text() + "' itself. Give this variable another name");
        }
        defined.put(
                key.text(),
                fill(definition.value().asScalar("The variable '" + key.text() + "'"))
                        .text());
    }

    Scalar fill(Scalar scalar) {
        return fill(scalar, "");
    }

    /** Leaves the variable {@code kept} in place: a {@code for each} section fills it in for each table. */
    Scalar fill(Scalar scalar, String kept) {
        if (!scalar.text().contains("${")) {
            return scalar;
        }
        return scalar.withText(USE.matcher(scalar.text()).replaceAll(use -> {
            String expression = use.group(1).strip();
            String value = expression.equals(kept)
                    ? "${" + kept + "}"
                    : evaluate(expression, scalar).orElse(use.group());
            filledCharacters += value.length();
            if (filledCharacters > MAX_FILLED_CHARACTERS) {
                throw scalar.error("The variables' values add up to more than the limit of 4 MiB");
            }
            return Matcher.quoteReplacement(value);
        }));
    }

    /** The time that a freshness check measures from. */
    Instant instant(String name, YamlNode user) {
        if (variables.unknown() == Variables.Unknown.STAYS) {
            return Instant.EPOCH;
        }
        return time(name, user).time().toInstant();
    }

    private Optional<String> evaluate(String written, Scalar user) {
        Matcher environment = ENV_VAR.matcher(written);
        Matcher expression = EXPRESSION.matcher(environment.matches() ? environment.group(1) : written);
        boolean stays = variables.unknown() == Variables.Unknown.STAYS;
        if (!expression.matches()) {
            if (stays) {
                return Optional.empty();
            }
            throw user.error("Cannot read " + Hints.quote("${" + written + "}") + ". Write ${name}, or for a time"
                    + " ${name - 1d:yyyyMMdd}. Jinja expressions are not supported");
        }
        String name = expression.group(1);
        Optional<String> text = text(name)
                .or(() -> Optional.ofNullable(variables.times().get(name)).map(TimeValue::text));
        if (text.isEmpty() && stays) {
            return text;
        }
        if (!expression.group(2).isEmpty() || expression.group(3) != null) {
            return Optional.of(shifted(time(name, user), expression.group(2), expression.group(3), user));
        }
        if (text.isEmpty() && variables.unknown() == Variables.Unknown.IS_EMPTY) {
            notices.accept(new Problem(user.location(), notSet(name, ", so it is empty text")));
            return Optional.of("");
        }
        return Optional.of(text.orElseThrow(() -> user.error(notSet(name, ""))));
    }

    private static String shifted(TimeValue start, String shifts, @Nullable String format, Scalar user) {
        TimeValue time = start;
        Matcher shift = SHIFT.matcher(shifts);
        while (shift.find()) {
            time = time.shift(Integer.parseInt(shift.group(1) + shift.group(2)), shift.group(3));
        }
        String spelling = format == null ? time.format() : format;
        return time.text(spelling)
                .orElseThrow(
                        () -> user.error(
                                "Cannot read the time format " + Hints.quote(spelling)
                                        + ". Use yyyy, yy, MM, dd, HH, mm and ss, with digits or any of - / _ . : T and space between"));
    }

    private TimeValue time(String name, YamlNode user) {
        Optional<String> text = text(name);
        if (text.isEmpty()) {
            return Optional.ofNullable(variables.times().get(name)).orElseThrow(() -> user.error(notSet(name, "")));
        }
        return TimeValue.parse(text.get(), variables.zone())
                .orElseThrow(() -> user.error("The variable '" + name + "' is " + Hints.quote(text.get())
                        + ", which is not a time such as 2026-03-01 or 2026-03-01T08:00:00+08:00"));
    }

    private Optional<String> text(String name) {
        return Stream.of(variables.environment(), defined, variables.given())
                .map(source -> source.get(name))
                .filter(Objects::nonNull)
                .findFirst();
    }

    private String notSet(String name, String consequence) {
        List<String> known = Stream.of(
                        variables.times().keySet(),
                        defined.keySet(),
                        new TreeSet<>(variables.given().keySet()))
                .flatMap(Set::stream)
                .limit(100)
                .toList();
        return "The variable '" + name + "' is not set" + consequence + Hints.didYouMean(name, known);
    }
}
