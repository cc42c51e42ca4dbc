package dev.assay.engine.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.assay.testkit.TestServer;
import dev.assay.v1.ColumnProfile;
import dev.assay.v1.HistogramBin;
import dev.assay.v1.Profile;
import dev.assay.v1.Suggestion;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;

class TrinoProfilerTest {
    private static final Instant NOW = Instant.parse("2026-03-10T12:00:00Z");

    @Test
    void lakeTableIsProfiledAndPassesWhatIsSuggested() {
        try (Tables tables = new Tables(TestServer.TRINO)) {
            tables.database.execute("""
                    CREATE TABLE visits AS SELECT n AS id, format('u%s@example.com', n) AS email,
                      CAST(n % 2 AS decimal(3, 0)) AS price, DATE '2026-03-10' - (n % 40) * INTERVAL '1' DAY AS created_on,
                      ARRAY[n % 2] AS tags, to_utf8('a') AS raw
                    FROM UNNEST(sequence(1, 400)) AS numbers (n)""");

            Profile profile = tables.profile("visits", NOW, 1000);
            List<Suggestion> suggestions = Suggestions.of(profile, "visits", ZoneOffset.UTC, List.of());

            assertThat(profile.getColumnsList())
                    .extracting(ColumnProfile::getDistinctCount, ColumnProfile::getMin, ColumnProfile::getFormat)
                    .containsExactly(
                            tuple(400L, "1", ""),
                            tuple(400L, "u100@example.com", "email"),
                            tuple(2L, "0", ""),
                            tuple(40L, "2026-01-30", ""),
                            tuple(2L, "", ""),
                            tuple(1L, "", ""));
            assertThat(profile.getColumns(2).getMean()).isEqualTo(0.5);
            assertThat(profile.getColumns(3).getActiveDays()).isEqualTo(40);
            assertThat(profile.getColumns(3).getHistogramList().stream()
                            .mapToLong(HistogramBin::getCount)
                            .sum())
                    .isEqualTo(400);
            assertThat(suggestions).anyMatch(each -> each.getCheckYml().contains("valid format: email"));
            assertThat(tables.alarms("visits", suggestions, NOW)).isEmpty();
        }
    }
}
