package dev.assay.master.run;

import dev.assay.master.rpc.Refusal;
import dev.assay.master.schedule.Interval;
import dev.assay.master.schedule.Schedule;
import dev.assay.v1.Problem;
import java.text.Normalizer;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the intervals that a person means by the dates they typed. */
public record RunDates(Schedule schedule, Instant now) {
    static final int MAX_BACKFILL = 1000;

    // Year first only: 01/02/2026 is a different day on each side of the Atlantic.
    private static final Pattern DATE = Pattern.compile(
            "(?:(?<year>\\d{4})[-/.年](?<month>\\d{1,2})[-/.月](?<day>\\d{1,2})日?|(?<compact>\\d{8}))"
                    + "(?:[T ]\\s*(?<hour>\\d{1,2})(?::(?<minute>\\d{2})(?::(?<second>\\d{2})(?:\\.\\d{1,9})?)?)?\\s*(?<offset>Z|[+-]\\d{2}(?::?\\d{2})?)?)?");
    private static final int FIRST_YEAR = 1900;

    /** With no date, the last whole interval. */
    public Interval one(String field, String date) {
        return date.isBlank() ? schedule.before(schedule.holding(now)) : first(read(field, date));
    }

    /** Both ends are included. Intervals of the last day that have not begun are left out. */
    List<Interval> range(String fromDate, String toDate) {
        Span from = read("from_date", fromDate);
        Span to = read("to_date", toDate);
        if (to.last().isBefore(from.first())) {
            throw Refusal.of("to_date", Problem.Reason.INVALID_DATE, "is before from_date");
        }
        Instant last = to.last().isAfter(now) ? now : to.last();
        List<Interval> intervals = new ArrayList<>();
        Interval interval = first(from);
        do {
            if (intervals.size() == MAX_BACKFILL) {
                throw Refusal.of(
                        "to_date",
                        Problem.Reason.TOO_MANY,
                        "a backfill has at most " + MAX_BACKFILL + " intervals: split the range",
                        "max",
                        MAX_BACKFILL);
            }
            intervals.add(interval);
            interval = schedule.following(interval);
        } while (!interval.start().isAfter(last));
        return intervals;
    }

    /** The start of a day, or a moment, which may be in the future. */
    public Instant firstMoment(String field, String typed) {
        return parse(field, typed).first();
    }

    /** The end of a day, or a moment, which may be in the future. */
    public Instant lastMoment(String field, String typed) {
        return parse(field, typed).last();
    }

    /** A day without a time, in any spelling that a run takes. */
    public static Optional<LocalDate> day(String typed) {
        Matcher date = matcher(typed);
        try {
            return date.matches() && date.group("hour") == null ? Optional.of(day(date)) : Optional.empty();
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    private Interval first(Span span) {
        Interval holding = schedule.holding(span.first());
        boolean nextStartsWithin = holding.start().isBefore(span.first())
                && !holding.end().isAfter(span.last())
                && !holding.end().isAfter(now);
        return nextStartsWithin ? schedule.following(holding) : holding;
    }

    private Span read(String field, String typed) {
        if (typed.isBlank()) {
            throw Refusal.of(field, Problem.Reason.REQUIRED, "is required: a backfill needs both ends");
        }
        Span span = parse(field, typed);
        if (span.first().isAfter(now)) {
            throw Refusal.of(field, Problem.Reason.INVALID_DATE, typed + " is in the future in " + schedule.zone());
        }
        return span;
    }

    private static Matcher matcher(String typed) {
        return DATE.matcher(
                Normalizer.normalize(typed, Normalizer.Form.NFKC).strip().toUpperCase(Locale.ROOT));
    }

    private Span parse(String field, String typed) {
        Matcher date = matcher(typed);
        if (!date.matches()) {
            throw Refusal.of(
                    field,
                    Problem.Reason.INVALID_DATE,
                    "'" + typed + "' is not a date: write the year first, as in 2026-03-01 or 2026-03-01T08:00");
        }
        try {
            return span(date);
        } catch (DateTimeException e) {
            throw Refusal.of(field, Problem.Reason.INVALID_DATE, "'" + typed + "' is not a date: " + e.getMessage());
        }
    }

    private static LocalDate day(Matcher date) {
        LocalDate day = date.group("compact") == null
                ? LocalDate.of(number(date, "year"), number(date, "month"), number(date, "day"))
                : LocalDate.parse(date.group("compact"), DateTimeFormatter.BASIC_ISO_DATE);
        if (day.getYear() < FIRST_YEAR) {
            throw new DateTimeException("the year is before " + FIRST_YEAR);
        }
        return day;
    }

    private Span span(Matcher date) {
        LocalDate day = day(date);
        if (date.group("hour") == null) {
            return new Span(
                    day.atStartOfDay(schedule.zone()).toInstant(),
                    day.plusDays(1).atStartOfDay(schedule.zone()).toInstant().minusSeconds(1));
        }
        ZoneId zone = date.group("offset") == null ? schedule.zone() : ZoneOffset.of(date.group("offset"));
        Instant time = day.atTime(number(date, "hour"), number(date, "minute"), number(date, "second"))
                .atZone(zone)
                .toInstant();
        return new Span(time, time);
    }

    private static int number(Matcher date, String group) {
        return date.group(group) == null ? 0 : Integer.parseInt(date.group(group));
    }

    /** A whole day, or one moment. */
    private record Span(Instant first, Instant last) {}
}
