package dev.assay.engine.partition;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.dialect.ColumnKind;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GridTest {
    private static final ZoneId NEW_YORK = ZoneId.of("America/New_York");

    @ParameterizedTest
    @CsvSource({
        "DAY, 2026-03-08T12:00:00Z, 2026-03-08, 23",
        "DAY, 2026-11-01T12:00:00Z, 2026-11-01, 25",
        "HOUR, 2026-03-08T07:00:00Z, 2026-03-08T03:00, 1",
        "HOUR, 2026-11-01T05:30:00Z, 2026-11-01T01:00, 2",
        "HOUR, 2026-11-01T06:30:00Z, 2026-11-01T01:00, 2"
    })
    void followsTheWallClock(Grid.Grain grain, Instant time, String name, int hours) {
        Grid grid = new Grid(grain, NEW_YORK);
        Span span = grid.holding(time);

        assertThat(grid.name(span)).isEqualTo(name);
        assertThat(Duration.between(span.start(), span.end())).isEqualTo(Duration.ofHours(hours));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"America/Santiago", "America/Havana", "Australia/Lord_Howe", "Antarctica/Troll", "Asia/Kathmandu"
            })
    void aYearOfPartitionsHasNoGapAndNoNameTwice(String zone) {
        for (Grid.Grain grain : Grid.Grain.values()) {
            Grid grid = new Grid(grain, ZoneId.of(zone));
            List<Span> year =
                    grid.lastWhole(grain == Grid.Grain.DAY ? 366 : 366 * 24, Instant.parse("2026-01-01T00:00:00Z"));

            assertThat(year.stream().map(grid::name).toList()).isSorted().doesNotHaveDuplicates();
            assertThat(year.stream().skip(1).map(Span::start).toList())
                    .isEqualTo(
                            year.stream().limit(year.size() - 1).map(Span::end).toList());
        }
    }

    @ParameterizedTest
    @CsvSource({
        "DATE, HOUR, '', has no hours",
        "FLOAT, DAY, '', is not a date",
        "TIMESTAMP, DAY, yyyyMMdd, has no format",
        "TEXT, HOUR, yyyyMMdd, HH once each",
        "TEXT, DAY, YYYY-MM-DD, no other letters",
        "INTEGER, DAY, yyyy-MM-dd, nothing else"
    })
    void saysWhyAColumnCannotHoldPartitions(ColumnKind kind, Grid.Grain grain, String format, String why) {
        assertThat(Layout.misfit(kind, grain, format))
                .hasValueSatisfying(text -> assertThat(text).contains(why));
    }
}
