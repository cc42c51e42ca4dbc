package dev.assay.engine.history;

import static dev.assay.v1.Result.State.FAIL;
import static dev.assay.v1.Result.State.PASS;
import static dev.assay.v1.Result.State.SKIPPED;
import static dev.assay.v1.Result.State.WARN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.assay.engine.check.Check;
import dev.assay.engine.sodacl.StoredCheck;
import dev.assay.engine.sodacl.Variables;
import dev.assay.v1.History;
import dev.assay.v1.Measurement;
import dev.assay.v1.Result;
import dev.assay.v1.Series;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JudgeTest {
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");
    private static final LocalDate TODAY = LocalDate.of(2026, 3, 31);
    private static final String BY_REGION = """
            group by:
              query: SELECT region, SUM(amount) AS total FROM orders GROUP BY region
              fields: [region]
              checks:
                - change percent for total between -20 and 20: {name: Sales}
                - total > 0: {name: Any}
            """;

    private final History.Builder history = History.newBuilder();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            change for row_count < 50                                | 20  | 100
            change percent for row_count < 50                        | 20  | 100
            change avg last 2 for row_count < 50                     | 30  | 90
            change min last 3 percent for row_count < 500            | 100 | 60
            change max last 99 for row_count < 50                    | -80 | 200
            change same time yesterday for row_count < 50            | 20  | 100
            change same day last week for row_count < 99             | 60  | 60
            change same day last month percent for row_count < 50    | -40 | 200
            """)
    void eachBaselineIsFoundByDateAcrossDaylightSavingAndShortMonths(String text, double change, double compared) {
        measured("", 31, 200);
        measured("", 7, 60);
        measured("", 2, 80);
        measured("", 1, 100);
        // Neither this date's earlier run nor a later date counts.
        measured("", 0, 5000);
        measured("", -1, 9000);

        Result result = judge(text, 120);

        assertThat(result.getState()).isEqualTo(PASS);
        assertThat(result.getResultValue()).isEqualTo(change);
        assertThat(result.getDetail().getComparedValue()).isEqualTo(compared);
        assertThat(result.getMeasurement().getValue()).isEqualTo(120);
    }

    @Test
    void whatACheckSaysThatItNeedsReachesItsBaseline() {
        Duration longestMonth = Duration.between(
                LocalDate.of(2026, 10, 15).atStartOfDay(BERLIN),
                LocalDate.of(2026, 11, 15).atStartOfDay(BERLIN));

        assertThat(Judge.need(check("change same day last month for row_count < 1"))
                        .orElseThrow()
                        .reach())
                .isGreaterThan(longestMonth);
        assertThat(Judge.need(check("change avg last 9 for row_count < 1"))
                        .orElseThrow()
                        .points())
                .isEqualTo(9);
        assertThat(Judge.need(check("row_count < 1"))).isEmpty();
    }

    @Test
    void withoutItsBaselineACheckIsSkippedAndKeepsItsMeasurement() {
        assertThat(judge("change for row_count < 5", 3).getState()).isEqualTo(SKIPPED);
        measured("", 6, 1);

        Result result = judge("change same day last week for row_count < 5", 3);

        assertThat(result.getState()).isEqualTo(SKIPPED);
        assertThat(result.getReason()).contains("2026-03-24");
        assertThat(result.hasResultValue()).isFalse();
        assertThat(result.getMeasurement().getValue()).isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            change percent for row_count < 50                  | 0   | 1   | FAIL
            change percent for row_count > -50                 | 0   | 1   | WARN
            change percent for row_count between -50 and 50    | 9   | 0   | FAIL
            change percent for row_count < 50                  | 9   | 0   | WARN
            change for row_count < 50                          | 0   | 9   | WARN
            change percent for row_count < 50                  | 0   | 0   | PASS
            change percent for missing_count(a) < 50           | 9   | 0   | PASS
            change percent for sum(a) <= 10                    | 1   | 1.1 | PASS
            change percent for sum(a) > 0                      | -10 | -5  | PASS
            """)
    void zeroIsNeverCrossedSilentlyAndPercentagesAreExact(String text, double before, double now, Result.State state) {
        measured("", 1, before);

        assertThat(judge(text, now).getState()).isEqualTo(state);
    }

    @Test
    void aUsersSumThatTurnsNullFailsWhileAMaximumOfNoRowsIsSkipped() {
        measured("", 1, 70);
        Map<String, Measurement> nothing = Map.of("", Measurement.getDefaultInstance());

        assertThat(judge("change for net < 5: {net expression: SUM(a - b)}", nothing)
                        .get(0)
                        .getState())
                .isEqualTo(FAIL);
        assertThat(judge("change for max(a) < 5", nothing).get(0).getState()).isEqualTo(SKIPPED);
    }

    @Test
    void aNullIsHeldAgainstTheChecksOwnBaseline() {
        series("").addTimes(seconds(7)).addMeasurements(Measurement.getDefaultInstance());
        measured("", 2, 70);
        series("").addTimes(seconds(1)).addMeasurements(Measurement.getDefaultInstance());
        Map<String, Measurement> nothing = Map.of("", Measurement.getDefaultInstance());
        String query = " for net < 5: {net query: SELECT SUM(a) FROM orders}";

        assertThat(judge("change avg last 3" + query, nothing).get(0))
                .extracting(Result::getState, Result::getReason)
                .containsExactly(FAIL, "The value is NULL. It was 70 on 2026-03-29");

        series("").setMeasurements(2, value(70));
        assertThat(judge("change same day last week for net < 5: {net expression: SUM(a)}", nothing))
                .map(Result::getState)
                .containsExactly(SKIPPED);
    }

    @Test
    void aDayWhoseMidnightIsSkippedStillFindsItsBaseline() {
        ZoneId santiago = ZoneId.of("America/Santiago");
        LocalDate spring = LocalDate.of(2023, 9, 3);
        series("")
                .addTimes(spring.minusWeeks(1).atStartOfDay(santiago).toEpochSecond())
                .addMeasurements(value(100));

        List<Result> results = new Judge(check("change same day last week for row_count < 5"), santiago)
                .judge(spring.atStartOfDay(santiago).toInstant(), Map.of("", value(120)), history.build());

        assertThat(results).map(Result::getResultValue).containsExactly(20.0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            anomaly detection for net: {net expression: SUM(a)} | ''
            anomaly detection for freshness(a)                  | No row has a time in a
            """)
    void anAnomalyCheckWithoutRowsHeedsHolidaysAndMarks(String text, String fault) {
        measured("", 2, 70);
        series("").addTimes(seconds(1)).addMeasurements(Measurement.getDefaultInstance());
        history.addHolidays("2026-03-30");
        Map<String, Measurement> nothing =
                Map.of("", Measurement.newBuilder().setFault(fault).build());
        assertThat(judge(text, nothing)).map(Result::getState).containsExactly(FAIL);

        history.addHolidays("2026-03-31");
        assertThat(judge(text, nothing))
                .extracting(Result::getState, Result::getReason)
                .containsExactly(tuple(SKIPPED, "2026-03-31 is a holiday"));

        series("").addExpectedTimes(seconds(0));
        assertThat(judge(text, nothing)).map(Result::getState).containsExactly(PASS);
    }

    @Test
    void aSegmentIsNotMissedOnAHolidayButIsAfterALongOne() {
        String text = BY_REGION.replace("change percent for total between -20 and 20", "anomaly detection for total");
        measured("Sales [closed]", 9, 100);
        for (int daysAgo = 8; daysAgo > 0; daysAgo--) {
            history.addTimes(seconds(daysAgo))
                    .addHolidays(TODAY.minusDays(daysAgo).toString());
        }
        assertThat(judge(text, Map.of())).map(Result::getState).containsExactly(FAIL);

        history.addHolidays(TODAY.toString());
        assertThat(judge(text, Map.of()))
                .extracting(Result::getSegment, Result::getState)
                .containsExactly(tuple("Sales [closed]", SKIPPED));
    }

    @Test
    void anAnomalyCarriesItsRangeAndHeedsDirectionHolidaysAndMarks() {
        assertThat(judge("anomaly detection for row_count", 400).getState()).isEqualTo(SKIPPED);
        Random random = new Random(1);
        for (int daysAgo = 70; daysAgo > 0; daysAgo--) {
            measured("", daysAgo, 1000 + 10 * random.nextGaussian());
        }

        Result drop = judge("anomaly detection for row_count", 400);

        assertThat(drop.getState()).isEqualTo(FAIL);
        assertThat(drop.getResultValue()).isEqualTo(400);
        assertThat(drop.getExpectedLower()).isBetween(700.0, 1000.0);
        assertThat(drop.getExpectedUpper()).isBetween(1000.0, 1300.0);
        assertThat(drop.getCheckAttribute()).startsWith("expected between " + Gauge.rounded(drop.getExpectedLower()));
        assertThat(judge("anomaly detection for row_count", 1000).getState()).isEqualTo(PASS);
        assertThat(judge("anomaly detection for row_count: {warn_only: true}", 400)
                        .getState())
                .isEqualTo(WARN);
        assertThat(judge("anomaly detection for row_count: {direction: up}", 400))
                .extracting(Result::getState, Result::hasExpectedLower)
                .containsExactly(PASS, false);
        assertThat(judge("anomaly detection for row_count: {holidays: [2026-03-31]}", 400)
                        .getState())
                .isEqualTo(SKIPPED);
        series("").addExpectedTimes(seconds(0));
        assertThat(judge("anomaly detection for row_count", 400))
                .extracting(Result::getState, Result::getIsExpected)
                .containsExactly(PASS, true);
    }

    @Test
    void eachSegmentHasItsOwnPastAndThoseThatMovedMostComeFirst() {
        List.of("Sales [east]", "Sales [north]", "Sales [south]", "Sales [west]", "Any [west]", "Renamed [west]")
                .forEach(segment -> measured(segment, 1, 100));

        List<Result> results = judge(
                BY_REGION,
                Map.of(
                        "Sales [east]",
                        value(101),
                        "Sales [north]",
                        value(70),
                        "Sales [south]",
                        value(10),
                        "Sales [new]",
                        value(5),
                        "Any [east]",
                        value(101)));

        assertThat(results)
                .extracting(Result::getSegment, Result::getState)
                .containsExactly(
                        tuple("Sales [west]", FAIL),
                        tuple("Sales [south]", FAIL),
                        tuple("Sales [north]", FAIL),
                        tuple("Any [east]", PASS),
                        tuple("Sales [east]", PASS),
                        tuple("Sales [new]", SKIPPED));
        assertThat(results.get(0).getReason()).isEqualTo("This segment has vanished. It was 100 on 2026-03-30");
    }

    @Test
    void groupsUnderAFixedThresholdComeByTheirDistancePastIt() {
        assertThat(judge(BY_REGION, Map.of("Any [a]", value(3), "Any [b]", value(-1), "Any [c]", value(-9))))
                .map(Result::getSegment)
                .containsExactly("Any [c]", "Any [b]", "Any [a]");
    }

    @Test
    void aVanishedSegmentFailsForSevenDatesOrUntilItIsMarkedAsExpected() {
        measured("Sales [long gone]", 8, 1);
        measured("Sales [gone]", 7, 1);
        measured("Sales [closed]", 7, 1);
        series("Sales [closed]").addExpectedTimes(seconds(3));
        IntStream.of(6, 5, 4, 3, 2, 1).forEach(daysAgo -> history.addTimes(seconds(daysAgo)));

        assertThat(judge(BY_REGION, Map.of()))
                .extracting(Result::getSegment, Result::getState)
                .containsExactly(tuple("Sales [gone]", FAIL));
    }

    @Test
    void schemaChangesAreSortedIntoTheirZonesBesideFixedRules() {
        String text = "schema: {warn: {when schema changes: any}, fail: {when schema changes: [column delete]}}";
        Measurement before = columns("id int", "note varchar(10)");
        assertThat(judge(text, Map.of("", before)).get(0).getState()).isEqualTo(SKIPPED);
        series("").addTimes(seconds(1)).addMeasurements(before);

        assertThat(Stream.of(
                        before,
                        columns("id int", "note varchar(20)", "city text"),
                        columns("note varchar(10)"),
                        before.toBuilder().setFault("Missing columns: email").build()))
                .map(now -> judge(text, Map.of("", now)).get(0))
                .extracting(Result::getState, Result::getReason)
                .containsExactly(
                        tuple(PASS, ""),
                        tuple(
                                WARN,
                                "Columns added since 2026-03-30: city; Columns retyped since 2026-03-30: note (varchar(10) to varchar(20))"),
                        tuple(
                                FAIL,
                                "Columns deleted since 2026-03-30: id; Columns moved since 2026-03-30: note (1 to 0)"),
                        tuple(FAIL, "Missing columns: email"));
    }

    @Test
    void checksShareAKeyExactlyWhenTheyMeasureTheSame() {
        assertThat(Stream.of("sum(a) > 0", "change percent for sum(a) < 5: {name: x}", "anomaly detection for sum(a)")
                        .map(text -> Judge.metricKey(check(text)).orElseThrow())
                        .distinct())
                .hasSize(1);
        assertThat(Stream.of("sum(a) > 0", "sum(b) > 0", "sum(a) > 0: {filter: b = 1}", "sum(a) > 0: {valid min: 0}"))
                .map(text -> Judge.metricKey(check(text)).orElseThrow())
                .doesNotHaveDuplicates();
    }

    private Result judge(String text, double value) {
        return judge(text, Map.of("", value(value))).get(0);
    }

    private List<Result> judge(String text, Map<String, Measurement> now) {
        return new Judge(check(text), BERLIN).judge(Instant.ofEpochSecond(seconds(0)), now, history.build());
    }

    private void measured(String segment, int daysAgo, double value) {
        series(segment).addTimes(seconds(daysAgo)).addMeasurements(value(value));
        if (!history.getTimesList().contains(seconds(daysAgo))) {
            history.addTimes(seconds(daysAgo));
        }
    }

    private Series.Builder series(String segment) {
        return history.getSeriesBuilderList().stream()
                .filter(series -> series.getSegment().equals(segment))
                .findFirst()
                .orElseGet(() -> history.addSeriesBuilder().setSegment(segment));
    }

    private static Check check(String text) {
        return StoredCheck.parse(text, "shop", "orders", Variables.verbatim());
    }

    private static Measurement value(double value) {
        return Measurement.newBuilder().setValue(value).build();
    }

    private static Measurement columns(String... declarations) {
        Measurement.Builder measured = Measurement.newBuilder();
        for (String declaration : declarations) {
            String[] parts = declaration.split(" ", 2);
            measured.addMembersBuilder().setName(parts[0]).setDataType(parts[1]);
        }
        return measured.build();
    }

    private static long seconds(int daysAgo) {
        return TODAY.minusDays(daysAgo).atStartOfDay(BERLIN).toEpochSecond();
    }
}
