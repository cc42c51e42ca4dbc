package dev.assay.master.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.assay.master.rpc.Problems;
import dev.assay.v1.Problem;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScheduleTest {
    @ParameterizedTest
    @CsvSource({
        "@daily, Asia/Shanghai, 2026-03-01T15:59:59Z, 2026-02-28T16:00:00Z, 2026-03-01T16:00:00Z",
        "@daily, UTC, 2026-03-01T00:00:00Z, 2026-03-01T00:00:00Z, 2026-03-02T00:00:00Z",
        "@WEEKLY, UTC, 2026-03-04T00:00:00Z, 2026-03-01T00:00:00Z, 2026-03-08T00:00:00Z",
        "@quarterly, UTC, 2026-03-04T00:00:00Z, 2026-01-01T00:00:00Z, 2026-04-01T00:00:00Z",
        "0 9 * * MON-FRI, UTC, 2026-03-07T10:00:00Z, 2026-03-06T09:00:00Z, 2026-03-09T09:00:00Z",
        "0 0 * * 7, UTC, 2026-03-04T00:00:00Z, 2026-03-01T00:00:00Z, 2026-03-08T00:00:00Z",
        "0 0 29 2 *, UTC, 2026-03-04T00:00:00Z, 2024-02-29T00:00:00Z, 2028-02-29T00:00:00Z",
        // 02:30 does not exist on 8 March, and 01:30 comes twice on 1 November.
        "30 2 * * *, America/New_York, 2026-03-08T07:00:00Z, 2026-03-08T07:00:00Z, 2026-03-09T06:30:00Z",
        "30 1 * * *, America/New_York, 2026-11-01T06:10:00Z, 2026-11-01T05:30:00Z, 2026-11-02T06:30:00Z",
    })
    void findsTheIntervalThatHoldsATime(String text, String zone, Instant time, Instant start, Instant end) {
        assertThat(Schedule.of(text, zone).holding(time)).isEqualTo(new Interval(start, end));
    }

    @Test
    void firesExactlyWhenAMinuteByMinuteReadingOfTheLineWould() {
        Random random = new Random(11);
        for (int round = 0; round < 60; round++) {
            int step = 7 + random.nextInt(40);
            int hour = random.nextInt(22);
            int day = 1 + random.nextInt(31);
            int weekday = random.nextInt(7);
            int form = random.nextInt(3);
            String line = "*/" + step + " " + hour + "-" + (hour + 2) + " " + (form == 1 ? "*" : day) + " * "
                    + (form == 0 ? "*" : weekday);
            LocalDateTime start = LocalDateTime.of(2026, 1 + random.nextInt(12), 1, 0, 0);
            List<Instant> expected = Stream.iterate(start, time -> time.plusMinutes(1))
                    .limit(130 * 1440)
                    .filter(time ->
                            time.getMinute() % step == 0 && time.getHour() >= hour && time.getHour() <= hour + 2)
                    .filter(time -> (form != 1 && time.getDayOfMonth() == day)
                            || (form != 0 && time.getDayOfWeek().getValue() % 7 == weekday))
                    .map(time -> time.toInstant(ZoneOffset.UTC))
                    .toList();
            Schedule schedule = Schedule.of(line, "UTC");
            for (int index = 1; index < expected.size(); index++) {
                assertThat(schedule.holding(expected.get(index).minusSeconds(1)))
                        .as(line)
                        .isEqualTo(new Interval(expected.get(index - 1), expected.get(index)));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"America/New_York", "Australia/Lord_Howe", "America/Santiago"})
    void intervalsTileAYearWithDaylightSaving(String zone) {
        for (String text : List.of("@daily", "15 0-3 * * *")) {
            Schedule schedule = Schedule.of(text, zone);
            Interval interval = schedule.holding(Instant.parse("2026-01-01T00:00:00Z"));
            while (interval.start().isBefore(Instant.parse("2027-01-01T00:00:00Z"))) {
                Interval next = schedule.following(interval);
                assertThat(schedule.before(next)).isEqualTo(interval);
                interval = next;
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "daily",
                "@dayly",
                "* * * *",
                "0 0 * * * *",
                "61 * * * *",
                "0 0 30 2 *",
                "*/0 * * * *",
                "a b c d e",
                "5-1 * * * *",
                "1,, * * * *",
                "0 0 L * *"
            })
    void aBadLineIsNamed(String text) {
        Problems problems = new Problems();
        Schedule.checkedText(text, problems);
        assertThat(problems.list())
                .extracting(Problem::getField, Problem::getReason)
                .containsExactly(tuple("schedule_interval", Problem.Reason.INVALID_SCHEDULE));
    }

    @Test
    void blanksAndLetterCaseAreForgiven() {
        Problems problems = new Problems();
        assertThat(Schedule.checkedText(" 0  9\t* *\u3000mon ", problems)).isEqualTo("0 9 * * mon");
        assertThat(Schedule.checkedZone("asia/shanghai", problems)).isEqualTo("Asia/Shanghai");
        assertThat(problems.list()).isEmpty();
    }
}
