package dev.assay.master.alerting;

import dev.assay.engine.yaml.Hints;
import dev.assay.master.rpc.Problems;
import dev.assay.v1.Problem;
import java.time.LocalTime;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a time of day as people type it. */
final class ClockTimes {
    private static final Pattern FORM = Pattern.compile("([01]?\\d|2[0-3])[:：]([0-5]\\d)(?::00)?");

    private ClockTimes() {}

    /** As {@code HH:MM}. */
    static String checked(String field, String typed, Problems problems) {
        Matcher form = FORM.matcher(typed.strip().equals("24:00") ? "00:00" : typed.strip());
        if (!form.matches()) {
            problems.add(
                    field,
                    typed.isBlank() ? Problem.Reason.REQUIRED : Problem.Reason.INVALID,
                    "must be a time of day such as 08:30 or 22:00, not " + Hints.quote(typed));
            return typed;
        }
        return LocalTime.of(Integer.parseInt(form.group(1)), Integer.parseInt(form.group(2)))
                .toString();
    }
}
