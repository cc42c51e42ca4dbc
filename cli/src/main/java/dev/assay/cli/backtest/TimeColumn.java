package dev.assay.cli.backtest;

import dev.assay.engine.anomaly.Timestamps;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a file's times. Whether 01/02/2026 has its day first shows only in the column as a whole. */
final class TimeColumn {
    private static final Pattern YEAR_LAST = Pattern.compile("(\\d{1,2})([-/.])(\\d{1,2})\\2(\\d{4}),?( .*)?");
    private static final Pattern EPOCH = Pattern.compile("\\d{9,10}|\\d{13}");
    private static final int MONTHS = 12;

    private final @Nullable ZoneId zone;
    private boolean showsDayFirst;
    private boolean showsMonthFirst;

    TimeColumn(List<Cell> cells, @Nullable ZoneId zone) {
        this.zone = zone;
        for (Cell cell : cells) {
            Matcher date = YEAR_LAST.matcher(cell.text());
            if (date.matches()) {
                showsDayFirst |= Integer.parseInt(date.group(1)) > MONTHS
                        || date.group(2).equals(".");
                showsMonthFirst |= Integer.parseInt(date.group(3)) > MONTHS;
            }
            if (showsDayFirst && showsMonthFirst) {
                throw cell.refusal("does not have its day and month in the order of the dates before it");
            }
        }
    }

    ZonedDateTime read(Cell cell) {
        ZoneId assumed = zone == null ? ZoneOffset.UTC : zone;
        if (EPOCH.matcher(cell.text()).matches()) {
            long number = Long.parseLong(cell.text());
            return Instant.ofEpochMilli(cell.text().length() > 10 ? number : number * 1000)
                    .atZone(assumed);
        }
        return Timestamps.time(yearFirst(cell), assumed)
                .map(time -> zone == null ? time : time.withZoneSameInstant(zone))
                .orElseThrow(() -> cell.refusal("is not a time. Write it as 2026-03-01 or 2026-03-01 08:00:00"));
    }

    private String yearFirst(Cell cell) {
        Matcher date = YEAR_LAST.matcher(cell.text());
        if (!date.matches()) {
            return cell.text();
        }
        if (!showsDayFirst && !showsMonthFirst) {
            throw cell.refusal("may have its day or its month first. Write the year first, as in 2026-03-01");
        }
        return date.replaceFirst(showsDayFirst ? "$4-$3-$1$5" : "$4-$1-$3$5");
    }
}
