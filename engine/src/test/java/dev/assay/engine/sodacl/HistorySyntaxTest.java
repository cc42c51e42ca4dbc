package dev.assay.engine.sodacl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.anomaly.Direction;
import dev.assay.engine.check.Assertion;
import dev.assay.engine.check.Metric;
import dev.assay.engine.check.Threshold;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HistorySyntaxTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            change for row_count between -20 and +50                   | change between -20 and 50
            change percent for row_count > 50%                         | change percent > 50
            change avg last 7 for row_count < 50                       | change avg last 7 < 50
            change  min last 7 percent for sum(a) < 50 %               | change min last 7 percent < 50
            change percent max last 3 for duplicate_count(a) < 1       | change max last 3 percent < 1
            change same day last week for row_count > 10               | change same day last week > 10
            change same day last month percent for row_count > 10      | change same day last month percent > 10
            change for freshness(a) between -1h and 1h30m              | change between -1h and 1h30m
            {change for m: {m query: SELECT 1, warn: when > 5}}        | change warn when > 5
            {change > 5: {change expression: SUM(a)}}                  | > 5
            anomaly score for row_count < default                      | within the expected range
            {anomaly detection for m: {m expression: SUM(a)}}          | within the expected range
            lateness_percentile(a, b, 0.95) < 90m                      | < 1h30m
            """)
    void sodasSpellingsAreRead(String text, String threshold) {
        StoredCheck.Inspection inspection = StoredCheck.inspect(text);

        assertThat(inspection.errors()).isEmpty();
        assertThat(inspection.threshold()).isEqualTo(threshold);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            change avg last 0 for row_count < 5                           | whole number from 1 to 1000
            change same day last year for row_count < 5                   | 'same day last month'
            change for row_count                                          | no threshold
            change for row_cuont < 5                                      | Did you mean 'row_count'?
            anomaly detection for row_count < 5                           | takes no threshold
            {anomaly detection for row_count: {sensitivity: 11}}          | from 1 to 10
            {anomaly detection for row_count: {direction: left}}          | up, down or both
            {anomaly detection for row_count: {holidays: [2026-02-30]}}   | not '2026-02-30'
            {anomaly detection for row_count: {holidays: [01/10/2026]}}   | a date such as
            {schema: {fail: {when schema changes: [column rename]}}}      | column type change
            late_count(a) = 0                                             | the arrival time
            ~{"late_count(a, b) = 0": {allowed_lateness: 2}}~             | an age such as
            lateness_percentile(a, b, 0.5) < 7200                         | an age such as
            {filter interceptor: {filters: []}}                           | from 1 to 50
            {filter interceptor: {filters: [id > 0]}}                     | name and its SQL
            {filter interceptor: {filters: [{a: x}, {a: y}]}}             | already a filter named 'a'
            {filter interceptor: {filters: [{a: {condition: x, warn: when > 1%, fail: when > 9}}]}} | mix rows and percentages
            {group by: {query: q, fields: [a], checks: [change for b < 1, change for b < 1]}}       | History is kept by name
            """)
    void mistakesNameTheirCause(String text, String message) {
        assertThat(StoredCheck.inspect(text).errors())
                .singleElement()
                .asString()
                .contains(message);
    }

    @Test
    void sodasAnomalyKeysMapOrAreSaidToHaveNoEffect() {
        String text = """
                anomaly detection for row_count:
                  take_over_existing_anomaly_score_check: true
                  sensitivity: High
                  direction: Down
                  holidays: [2026/10/1, 20261002, 2026年10月3日]
                  training_dataset_parameters: {frequency: auto, window_length: 100}
                  severity_level_parameters: {warning_ratio: 0.1}
                  model: {type: prophet}
                """;

        assertThat(StoredCheck.inspect(text).warnings())
                .hasSize(3)
                .allMatch(warning -> warning.message().contains("has no effect"));
        List<LocalDate> holidays =
                List.of(LocalDate.of(2026, 10, 1), LocalDate.of(2026, 10, 2), LocalDate.of(2026, 10, 3));
        assertThat(StoredCheck.parse(text, "shop", "orders", Variables.verbatim())
                        .assertion())
                .isEqualTo(new Assertion.Measure(
                        new Metric.RowCount(), new Threshold.Anomaly(7, Direction.DOWN, holidays, false, 100)));
    }
}
