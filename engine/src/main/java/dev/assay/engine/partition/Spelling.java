package dev.assay.engine.partition;

import dev.assay.engine.dialect.ColumnKind;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One way to write a day or an hour, such as {@code yyyyMMdd}. */
final class Spelling {
    static final String EPOCH_SECONDS = "epoch_seconds";
    static final String EPOCH_MILLIS = "epoch_millis";

    private static final Pattern FIELD = Pattern.compile("yyyy|MM|dd|HH|mm|ss");
    private static final Map<String, String> STRFTIME =
            Map.of("%Y", "yyyy", "%m", "MM", "%d", "dd", "%H", "HH", "%M", "mm", "%S", "ss", "'T'", "T");
    private static final List<Spelling> DAYS = all("yyyyMMdd", "yyyy-MM-dd", "yyyy/MM/dd", "yyyy-MM-dd 00:00:00");
    private static final List<Spelling> HOURS = all(
            "yyyyMMddHH",
            "yyyy-MM-dd-HH",
            "yyyy-MM-dd HH",
            "yyyy-MM-ddTHH",
            "yyyy/MM/dd/HH",
            "yyyy-MM-dd HH:00",
            "yyyy-MM-ddTHH:00",
            "yyyy-MM-dd HH:00:00",
            "yyyy-MM-ddTHH:00:00");

    private final String format;
    private final List<String> fields;
    private final Pattern pattern;

    private Spelling(String typed) {
        String text = typed;
        for (Map.Entry<String, String> synonym : STRFTIME.entrySet()) {
            text = text.replace(synonym.getKey(), synonym.getValue());
        }
        format = text.replace("mm", "00").replace("ss", "00");
        fields = FIELD.matcher(format).results().map(field -> field.group()).toList();
        pattern = Pattern.compile(FIELD.matcher(Pattern.quote(format))
                .replaceAll(field ->
                        Matcher.quoteReplacement("\\E([0-9]{" + field.group().length() + "})\\Q")));
    }

    /** Those that a column may use. An integer has only the first of the common ones. */
    static List<Spelling> of(ColumnKind kind, Grid.Grain grain, String format) {
        List<Spelling> common = grain == Grid.Grain.DAY ? DAYS : HOURS;
        if (!format.isEmpty()) {
            return all(format);
        }
        return kind == ColumnKind.INTEGER ? common.subList(0, 1) : common;
    }

    static boolean isEpoch(String format) {
        return format.equals(EPOCH_SECONDS) || format.equals(EPOCH_MILLIS);
    }

    static Optional<String> misfit(ColumnKind kind, Grid.Grain grain, String format) {
        if (format.isEmpty() || (isEpoch(format) && kind == ColumnKind.INTEGER)) {
            return Optional.empty();
        }
        Spelling spelling = new Spelling(format);
        List<String> needed = grain == Grid.Grain.DAY ? List.of("yyyy", "MM", "dd") : List.of("yyyy", "MM", "dd", "HH");
        String rest = FIELD.matcher(spelling.format).replaceAll("");
        boolean fits = spelling.fields.containsAll(needed)
                && Set.copyOf(spelling.fields).size() == spelling.fields.size()
                && rest.matches(kind == ColumnKind.INTEGER ? "0*" : "[^a-zA-SU-Y%]*");
        String rule = kind == ColumnKind.INTEGER
                ? " and nothing else, or it is " + EPOCH_SECONDS + " or " + EPOCH_MILLIS
                : ", and no other letters";
        return fits
                ? Optional.empty()
                : Optional.of("cannot have the format '" + format + "': a format has " + String.join(", ", needed)
                        + " once each" + rule);
    }

    boolean hasHours() {
        return fields.contains("HH");
    }

    String write(LocalDateTime time) {
        Map<String, Integer> values = Map.of(
                "yyyy", time.getYear(), "MM", time.getMonthValue(), "dd", time.getDayOfMonth(), "HH", time.getHour());
        return FIELD.matcher(format).replaceAll(field -> {
            String digits = String.valueOf(values.get(field.group()));
            return "0".repeat(Math.max(0, field.group().length() - digits.length())) + digits;
        });
    }

    Optional<LocalDateTime> read(String text) {
        Matcher match = pattern.matcher(text);
        if (!match.matches()) {
            return Optional.empty();
        }
        try {
            return Optional.of(LocalDateTime.of(
                    number(match, "yyyy"), number(match, "MM"), number(match, "dd"), number(match, "HH"), 0));
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    private int number(Matcher match, String field) {
        return fields.contains(field) ? Integer.parseInt(match.group(fields.indexOf(field) + 1)) : 0;
    }

    private static List<Spelling> all(String... formats) {
        return Stream.of(formats).map(Spelling::new).toList();
    }
}
