package dev.assay.master.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.master.schedule.Schedule;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RunDatesTest {
    private static final Instant NOW = Instant.parse("2026-03-10T12:00:00Z");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-03-01",
                "2026/3/1",
                "20260301",
                "2026年3月1日",
                "２０２６－０３－０１",
                " 2026-03-01 08:00 ",
                "2026-02-28T16:00:00Z",
                "2026-03-01t00:00:00.000+08:00"
            })
    void everySpellingOfADayIsThatDayInTheDatasetsZone(String date) {
        assertThat(dates("@daily").one("date", date).start()).isEqualTo("2026-02-28T16:00:00Z");
    }

    @ParameterizedTest
    @CsvSource({"01/03/2026, year first", "2026-02-30, FEBRUARY 30", "2026-03-11, future", "yesterday, not a date"})
    void aDateThatCannotBeUsedIsRefusedWithTheCause(String date, String cause) {
        assertThatThrownBy(() -> dates("@daily").one("date", date))
                .hasMessageContaining("date: ")
                .hasMessageContaining(cause);
    }

    @Test
    void noDateMeansTheLastWholeInterval() {
        assertThat(dates("@daily").one("date", "").end()).isEqualTo("2026-03-09T16:00:00Z");
    }

    @Test
    void aDayMeansTheIntervalThatStartsInIt() {
        assertThat(dates("0 6 * * *").one("date", "2026-03-01").start()).isEqualTo("2026-02-28T22:00:00Z");
    }

    @Test
    void aBackfillIncludesBothEndsWhole() {
        assertThat(dates("@daily").range("2026-03-01", "2026-03-03")).hasSize(3);
        assertThat(dates("@hourly").range("2026-03-01", "2026-03-02")).hasSize(48);
    }

    @Test
    void aBackfillThatIsBackwardsOrTooLongIsRefused() {
        assertThatThrownBy(() -> dates("@daily").range("2026-03-02", "2026-03-01"))
                .hasMessageContaining("before from_date");
        assertThatThrownBy(() -> dates("* * * * *").range("1990-01-01", "2026-03-01"))
                .hasMessageContaining("at most 1000");
    }

    private static RunDates dates(String schedule) {
        return new RunDates(Schedule.of(schedule, "Asia/Shanghai"), NOW);
    }
}
