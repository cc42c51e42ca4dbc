package dev.assay.engine.profile;

import dev.assay.engine.check.Durations;
import dev.assay.v1.Column;
import dev.assay.v1.ColumnProfile;
import dev.assay.v1.Profile;
import dev.assay.v1.Rule;
import dev.assay.v1.Suggestion.Kind;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The rules that a profile suggests for the table as a whole.
 *
 * @param zone that of times without one
 */
record TableRules(Profile profile, ZoneId zone) {
    private static final double COUNTED_FLOOR = 0.8;
    // A catalog's estimate can be out by nearly half.
    private static final double ESTIMATED_FLOOR = 0.5;
    private static final int MIN_ACTIVE_DAYS = 3;
    private static final int WEEK_DAYS = 7;
    private static final int WEEKEND_GAP_DAYS = 3;

    private record Feed(ColumnProfile column, Duration age) {}

    Stream<Draft> drafts() {
        return Stream.of(rowCount(), freshness()).flatMap(Optional::stream);
    }

    private Optional<Draft> rowCount() {
        long rows = profile.getRowCount();
        if (rows == 0) {
            return Optional.empty();
        }
        long floor = BigDecimal.valueOf(rows * (isWhole() ? COUNTED_FLOOR : ESTIMATED_FLOOR))
                .round(new MathContext(2, RoundingMode.FLOOR))
                .longValue();
        Rule rule = Draft.measure(
                Rule.Metric.newBuilder().setType(Rule.Metric.Type.ROW_COUNT),
                Rule.Condition.Operator.GREATER_OR_EQUAL,
                (double) Math.max(1, floor));
        String reason = "The table has %s rows; far fewer would mean that data was lost"
                .formatted(isWhole() ? Long.toString(rows) : "about " + rows);
        return Optional.of(new Draft(Kind.ROW_COUNT, "", rule, reason, Map.of("count", Long.toString(rows))));
    }

    /** One rule is enough, on the column that best follows the table's writes. */
    private Optional<Draft> freshness() {
        return profile.getColumnsList().stream()
                .flatMap(column -> age(column).map(age -> new Feed(column, age)).stream())
                .filter(this::isLive)
                .min(Comparator.comparingInt((Feed feed) -> ColumnName.of(
                                        feed.column().getColumn().getName())
                                .writeTimeRank())
                        .thenComparing(Feed::age))
                .map(this::freshness);
    }

    // Values in the future are due dates, and a column that fell silent long ago would fail from the start.
    private boolean isLive(Feed feed) {
        return (feed.column().getActiveDays() >= MIN_ACTIVE_DAYS || !isWhole())
                && feed.age().toDays() > -1
                && feed.age().toDays() <= 2L * feed.column().getLongestGapDays();
    }

    private Draft freshness(Feed feed) {
        ColumnProfile column = feed.column();
        int seenGap = column.getLongestGapDays();
        int gap = column.getActiveDays() < WEEK_DAYS ? Math.max(seenGap, WEEKEND_GAP_DAYS) : seenGap;
        // The profile may have been taken just after a load, so the lag seen now adds to a whole pause.
        Duration limit = Duration.ofDays(feed.age().toDays() + 1 + gap + gap / 2);
        Rule.Builder rule = Rule.newBuilder();
        String name = column.getColumn().getName();
        rule.getFreshnessBuilder().setColumn(name).setFailAfterSeconds((int) limit.toSeconds());
        String reason = "New values have come %s, so none for %s would mean that they have stopped"
                .formatted(seenGap == 1 ? "every day" : "at least every " + seenGap + " days", Durations.text(limit));
        return new Draft(Kind.FRESHNESS, name, rule.build(), reason, Map.of("limit", Durations.text(limit)));
    }

    private Optional<Duration> age(ColumnProfile column) {
        if (column.getActiveDays() == 0) {
            return Optional.empty();
        }
        String max = column.getMax();
        try {
            // As in a freshness check, a date stands for the end of its day.
            Instant newest = column.getColumn().getKind() == Column.Kind.DATE
                    ? LocalDate.parse(max).atTime(LocalTime.MAX).atZone(zone).toInstant()
                    : max.endsWith("Z")
                            ? Instant.parse(max)
                            : LocalDateTime.parse(max).atZone(zone).toInstant();
            return Optional.of(Duration.between(
                    newest, Instant.ofEpochSecond(profile.getCreateTime().getSeconds())));
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }

    private boolean isWhole() {
        return profile.getSampling() == Profile.Sampling.WHOLE_TABLE;
    }
}
