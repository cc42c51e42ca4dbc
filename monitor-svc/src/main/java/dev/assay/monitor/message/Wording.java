package dev.assay.monitor.message;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.assay.metadata.database.Texts;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The words of a message, without markup. Each text is one line, and is cut so that any one alert fits the smallest
 * channel even if all its characters take four bytes.
 */
public final class Wording {
    public static final String TEST_TITLE = "Test message from Assay";
    public static final String TEST_TEXT = "This channel works. Alerts will arrive here.";

    /** One labelled line of a message. */
    public record Fact(String label, String text) {}

    private static final int NAME_LENGTH = 130;
    private static final int DETAIL_LENGTH = 90;
    private static final int REASON_LENGTH = 250;
    // Line breaks of every kind, and the controls that reverse the direction of text.
    private static final Pattern BREAKS = Pattern.compile("[\\p{Cc}\\p{Z}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}]+");
    private static final DateTimeFormatter MINUTES = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm VV", Locale.ROOT);
    private static final DateTimeFormatter SECONDS = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss VV", Locale.ROOT);

    private Wording() {}

    public static String verdict(Alert alert) {
        return switch (alert.state()) {
            case PASS -> "Recovered";
            case WARN -> "Warning";
            case FAIL -> "Failed";
            case ERROR -> "Error";
            case SKIPPED, STATE_UNSPECIFIED, UNRECOGNIZED ->
                throw new IllegalArgumentException("No alert is sent for the state " + alert.state());
        };
    }

    public static String checkName(Alert alert) {
        return oneLine(alert.checkName(), NAME_LENGTH);
    }

    /** Such as {@code Failed: email is present on shop.main.orders}, or {@code 3 alerts (Failed: 2, Warning: 1)}. */
    public static String title(List<Alert> alerts) {
        if (alerts.size() == 1) {
            return verdict(alerts.get(0)) + ": " + subject(alerts.get(0));
        }
        return alerts.stream().collect(groupingBy(Wording::verdict, LinkedHashMap::new, counting())).entrySet().stream()
                .map(verdict -> verdict.getKey() + ": " + verdict.getValue())
                .collect(joining(", ", alerts.size() + " alerts (", ")"));
    }

    public static List<Fact> facts(Alert alert) {
        return Stream.of(
                        new Fact("Table", oneLine(alert.datasetName(), NAME_LENGTH)),
                        new Fact("Segment", segment(alert)),
                        new Fact("Value", value(alert)),
                        new Fact("Threshold", threshold(alert)),
                        new Fact("Reason", oneLine(alert.reason(), REASON_LENGTH)),
                        new Fact("Date", date(alert.executionDate())),
                        new Fact("Owner", oneLine(alert.owner(), DETAIL_LENGTH)))
                .filter(fact -> !fact.text().isEmpty())
                .toList();
    }

    /** The facts on one line, for a list of alerts. It leaves out the verdict. */
    public static String summary(Alert alert) {
        return Stream.of(
                        subject(alert),
                        segment(alert),
                        alert.value() == null ? oneLine(alert.reason(), DETAIL_LENGTH) : value(alert),
                        threshold(alert),
                        date(alert.executionDate()),
                        oneLine(alert.owner(), DETAIL_LENGTH))
                .filter(part -> !part.isEmpty())
                .collect(joining(" · "));
    }

    public static String oneLine(String text, int maxCharacters) {
        return Texts.cut(BREAKS.matcher(text).replaceAll(" ").strip(), maxCharacters);
    }

    private static String subject(Alert alert) {
        return checkName(alert) + " on " + oneLine(alert.datasetName(), NAME_LENGTH);
    }

    /** A recovery is of the whole check, so it names no segment. */
    private static String segment(Alert alert) {
        return alert.isRecovery() ? "" : oneLine(alert.segment(), DETAIL_LENGTH);
    }

    private static String value(Alert alert) {
        Double value = alert.value();
        boolean isOfOneSegment = alert.isRecovery() && !alert.segment().isEmpty();
        return value == null || isOfOneSegment ? "" : Quantities.value(value, alert.unit());
    }

    private static String threshold(Alert alert) {
        return oneLine(Quantities.threshold(alert.threshold(), alert.unit()), DETAIL_LENGTH);
    }

    private static String date(ZonedDateTime date) {
        return (date.getSecond() == 0 ? MINUTES : SECONDS).format(date);
    }
}
