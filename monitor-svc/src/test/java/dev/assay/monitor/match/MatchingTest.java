package dev.assay.monitor.match;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.TextFormat;
import dev.assay.metadata.alerting.Subject;
import dev.assay.v1.AlertRule;
import dev.assay.v1.Dimension;
import dev.assay.v1.QuietHours;
import dev.assay.v1.Result;
import java.time.OffsetDateTime;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MatchingTest {
    private static final Subject CHECK = new Subject(
            1, 2, 3, "email is present", "rds_shop.shop.orders", "增长", Dimension.COMPLETENESS, 5, List.of(), false);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                              | true
            sources: ['lake', 'rds_shop']                   | true
            sources: 'rds'                                  | false
            datasets: 'rds_shop.shop.orders'                | true
            datasets: 'rds_shop.shop.Orders'                | false
            datasets: '*.shop.ord*s'                        | true
            datasets: 'rds_shop.*.orders*orders'            | false
            owners: '增*'                                   | true
            owners: 'finance'                               | false
            dimensions: [ACCURACY, COMPLETENESS]            | true
            dimensions: ACCURACY                            | false
            min_weight: 5 max_weight: 5                     | true
            min_weight: 6                                   | false
            max_weight: 4                                   | false
            states: [WARN, FAIL]                            | true
            states: ERROR                                   | false
            sources: 'rds_shop' owners: 'finance'           | false
            """)
    void ruleMatchesIfAllItsFieldsHold(String match, boolean matches) throws TextFormat.ParseException {
        AlertRule rule = TextFormat.parse("alert_list: 'team' match { " + match + " }", AlertRule.class);

        assertThat(new Rules(List.of(rule)).routes(CHECK, Result.State.FAIL)).hasSize(matches ? 1 : 0);
    }

    @ParameterizedTest
    @CsvSource({
        "22:00, 08:00, 2026-03-01T21:59-05:00, 2026-03-01T21:59-05:00",
        "22:00, 08:00, 2026-03-01T22:00-05:00, 2026-03-02T08:00-05:00",
        "22:00, 08:00, 2026-03-02T07:59-05:00, 2026-03-02T08:00-05:00",
        "22:00, 08:00, 2026-03-02T08:00-05:00, 2026-03-02T08:00-05:00",
        "12:00, 13:30, 2026-03-02T12:10-05:00, 2026-03-02T13:30-05:00",
        "12:00, 13:30, 2026-03-02T23:00-05:00, 2026-03-02T23:00-05:00",
        "22:00, 08:00, 2026-03-07T23:00-05:00, 2026-03-08T08:00-04:00",
        "22:00, 02:30, 2026-03-08T01:00-05:00, 2026-03-08T03:30-04:00",
        "22:00, 01:30, 2026-11-01T01:10-05:00, 2026-11-01T01:30-05:00"
    })
    void quietHoursFollowTheWallClock(String start, String end, OffsetDateTime time, OffsetDateTime opensAt) {
        AlertRule rule = AlertRule.newBuilder()
                .setQuietHours(
                        QuietHours.newBuilder().setStart(start).setEnd(end).setTimeZone("America/New_York"))
                .build();

        assertThat(new Route("team", rule).opensAt(time.toInstant())).isEqualTo(opensAt.toInstant());
    }
}
