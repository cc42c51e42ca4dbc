package dev.assay.cli.dbt;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** When a test warns and when it fails, as SodaCL says it. One that is empty never holds. */
record Zones(String warn, String fail) {
    private static final String NUMBER = "-?\\d{1,15}(?:\\.\\d{1,15})?";
    private static final Pattern COMPARISON = Pattern.compile("(!=|<>|<=|>=|<|>|=) ?(" + NUMBER + ")");
    private static final Pattern RANGE = Pattern.compile("(?:not )?between " + NUMBER + " and " + NUMBER);
    private static final String ANY = "when != 0";

    /** As in dbt, {@code warn_if} counts under either severity, and {@code error_if} only under {@code error}. */
    static Zones of(DataTest.Settings settings) {
        String warn = zone("warn_if", settings.warnIf());
        return switch (settings.severity().toLowerCase(Locale.ROOT)) {
            case "warn" -> new Zones(warn, "");
            case "error" -> {
                String fail = zone("error_if", settings.errorIf());
                yield new Zones(warn.equals(fail) ? "" : warn, fail);
            }
            default -> throw new Unconvertible("its severity is " + settings.severity() + ", not warn or error");
        };
    }

    /** Whether anything but zero fails. */
    boolean isUsual() {
        return fail.equals(ANY) && warn.isEmpty();
    }

    CheckText addTo(CheckText check) {
        return check.with("warn", warn).with("fail", fail);
    }

    private static String zone(String setting, String sql) {
        String condition = sql.toLowerCase(Locale.ROOT).replaceAll("\\s+", " ");
        Matcher comparison = COMPARISON.matcher(condition);
        if (comparison.matches()) {
            return "when " + comparison.group(1).replace("<>", "!=") + " " + comparison.group(2);
        }
        if (RANGE.matcher(condition).matches()) {
            return "when " + condition;
        }
        throw new Unconvertible("its " + setting + " is '" + sql + "', not a comparison with a number or a range");
    }
}
