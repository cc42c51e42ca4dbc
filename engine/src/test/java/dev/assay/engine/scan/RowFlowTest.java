package dev.assay.engine.scan;

import static dev.assay.engine.scan.Shop.checks;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.google.protobuf.Timestamp;
import dev.assay.engine.partition.Grid;
import dev.assay.engine.partition.Layout;
import dev.assay.engine.partition.PartitionScope;
import dev.assay.testkit.TestServer;
import dev.assay.v1.Arrivals;
import dev.assay.v1.FunnelStage;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Lateness metrics and the filter interceptor, on each engine. */
@ParameterizedClass
@EnumSource(names = {"MYSQL", "POSTGRES", "TRINO"})
class RowFlowTest {
    private static final Clock CLOCK = Clock.fixed(Instant.parse("2026-04-01T00:00:00Z"), ZoneOffset.UTC);
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

    private static Shop shop;

    private final TestServer server;

    RowFlowTest(TestServer server) {
        this.server = server;
    }

    @BeforeParameterizedClassInvocation
    static void open(TestServer server) {
        shop = new Shop(server);
        String local = server == TestServer.MYSQL ? "DATETIME(6)" : "TIMESTAMP(6)";
        String instant = server == TestServer.MYSQL ? "TIMESTAMP NULL" : "TIMESTAMP(6) WITH TIME ZONE";
        String utc = server == TestServer.MYSQL ? "" : " UTC";
        String literal = server == TestServer.POSTGRES ? "TIMESTAMPTZ" : "TIMESTAMP";
        shop.execute(
                "CREATE TABLE events (id INTEGER, status VARCHAR(10), happened %s, arrived %s)".formatted(local, local),
                """
                INSERT INTO events VALUES
                  (1, 'ok', TIMESTAMP '2026-03-01 10:00:00', TIMESTAMP '2026-03-01 10:30:00'),
                  (2, 'ok', TIMESTAMP '2026-03-01 10:00:00.123', TIMESTAMP '2026-03-01 12:00:00.123'),
                  (3, 'failed', TIMESTAMP '2026-03-01 23:59:59', TIMESTAMP '2026-03-02 02:00:00'),
                  (4, NULL, TIMESTAMP '2026-02-27 12:00:00', TIMESTAMP '2026-03-02 12:00:00'),
                  (NULL, 'failed', NULL, TIMESTAMP '2026-03-02 12:00:00'),
                  (NULL, 'ok', TIMESTAMP '2026-03-20 12:00:00', NULL),
                  (7, 'ok', TIMESTAMP '2099-01-01 00:00:00', TIMESTAMP '2026-03-02 12:00:00'),
                  (8, 'ok', TIMESTAMP '2026-03-02 08:00:00', TIMESTAMP '2026-03-02 09:00:00')""",
                "CREATE TABLE spring (dt VARCHAR(8), sold DATE, happened %s, arrived %s, stamped %s)"
                        .formatted(local, local, instant),
                server == TestServer.MYSQL ? "SET time_zone = '+00:00'" : "SELECT 1",
                // Berlin's clocks went from 02:00 to 03:00 on this night.
                "INSERT INTO spring VALUES ('20260328', DATE '2026-03-28', TIMESTAMP '2026-03-29 01:30:00', TIMESTAMP '2026-03-29 03:30:00', %s '2026-03-29 22:30:00%s')"
                        .formatted(literal, utc));
    }

    @AfterParameterizedClassInvocation
    static void close() {
        shop.close();
    }

    @Test
    void lateRowsAreCountedInTheTablesOneScanAndExactlyOnTimeIsNotLate() {
        Shop.Report report = shop.scan(checks(
                "events",
                "row_count > 0",
                "late_count(happened, arrived) = 0 | allowed_lateness: 2h",
                "late_percent(happened, arrived) < 50% | allowed_lateness: 2h",
                "late_count(happened, arrived) = 0 | allowed_lateness: 1d | filter: status = 'ok'"));

        assertThat(report.values()).containsExactly(8.0, 2.0, 25.0, 0.0);
        assertThat(report.purposes()).containsExactly("aggregates");
    }

    @Test
    void percentilesAreOfTheRowsThatHaveBothTimes() {
        Shop.Report report = shop.scan(checks(
                "events",
                "lateness_percentile(happened, arrived, 0) < 1h",
                "lateness_percentile(happened, arrived, 0.5) <= 1h",
                "lateness_percentile(happened, arrived, 1) < 1d",
                "lateness_percentile(happened, arrived, 1) < 1d | filter: id < 0"));

        assertThat(report.values()).containsExactly(0.0, 3_600_000.0, 3 * 86_400_000.0, null);
        assertThat(report.states())
                .containsExactly(Outcome.State.PASS, Outcome.State.PASS, Outcome.State.FAIL, Outcome.State.SKIPPED);
    }

    @Test
    void nullAndFutureTimesAreCountedAndNeverMoveTheWatermarkOrReachTheHeatMap() {
        Shop.Report report = shop.scan(
                checks("events", "late_count(happened, arrived) = 0"),
                run(ZoneOffset.UTC, null).withSampleRows(10));

        Arrivals arrivals = report.outcomes.get(0).detail().getArrivals();
        assertThat(List.of(arrivals.getNullTimeCount(), arrivals.getFutureTimeCount()))
                .containsExactly(2L, 1L);
        assertThat(time(arrivals.getWatermark())).isEqualTo("2026-03-02T08:00:00Z");
        assertThat(arrivals.getCellsList())
                .extracting(
                        cell -> time(cell.getEventTime()),
                        cell -> time(cell.getArrivalTime()),
                        Arrivals.Cell::getRowCount,
                        Arrivals.Cell::getLateCount)
                .containsExactly(
                        tuple("2026-03-02T00:00:00Z", "2026-03-02T00:00:00Z", 1L, 0L),
                        tuple("2026-03-01T00:00:00Z", "2026-03-02T00:00:00Z", 1L, 1L),
                        tuple("2026-02-27T00:00:00Z", "2026-03-02T00:00:00Z", 1L, 1L),
                        tuple("2026-03-01T00:00:00Z", "2026-03-01T00:00:00Z", 2L, 0L));
        assertThat(report.samples.get(0).rows()).map(row -> row.get(0)).containsExactlyInAnyOrder("3", "4");
    }

    @Test
    void latenessIsRealTimeAcrossDaylightSavingForEachKindOfColumn() {
        PartitionScope partition = partition("dt", new Grid(Grid.Grain.DAY, BERLIN), BERLIN, "2026-03-28T12:00:00Z");

        Shop.Report report = shop.scan(
                checks(
                        "spring",
                        "lateness_percentile(happened, arrived, 1) < 1d",
                        "lateness_percentile(happened, stamped, 1) < 1d",
                        "lateness_percentile(sold, arrived, 1) < 1d",
                        "lateness_percentile(dt, arrived, 1) < 1d"),
                run(BERLIN, partition));

        assertThat(report.values())
                .as("on %s", server)
                .map(millis -> millis / 3_600_000)
                .containsExactly(1.0, 22.0, 2.5, 2.5);
        Arrivals.Cell cell = report.outcomes.get(1).detail().getArrivals().getCells(0);
        assertThat(List.of(time(cell.getEventTime()), time(cell.getArrivalTime())))
                .containsExactly("2026-03-28T23:00:00Z", "2026-03-29T22:00:00Z");
    }

    @Test
    void timestampsAreReadInTheZoneThatThePartitioningGivesThem() {
        PartitionScope partition =
                partition("sold", new Grid(Grid.Grain.DAY, BERLIN), ZoneOffset.UTC, "2026-03-28T12:00:00Z");

        Shop.Report report =
                shop.scan(checks("spring", "lateness_percentile(happened, stamped, 1) < 1d"), run(BERLIN, partition));

        assertThat(report.values()).containsExactly(21 * 3_600_000.0);
    }

    @Test
    void freshnessReadsTimestampsInThatZoneToo() {
        Grid days = new Grid(Grid.Grain.DAY, ZoneOffset.UTC);
        String text = checks("spring", "freshness(happened) < 1d");

        List<Object> newest = Stream.of(ZoneOffset.UTC, ZoneOffset.ofHours(8))
                .map(zone -> run(ZoneOffset.UTC, partition("sold", days, zone, "2026-03-28T12:00:00Z")))
                .map(options ->
                        shop.scan(text, options).outcomes.get(0).diagnostics().get("maxColumnTimestampUtc"))
                .toList();

        assertThat(newest).containsExactly("2026-03-29T01:30:00Z", "2026-03-28T17:30:00Z");
    }

    @Test
    void aMaskedTimeIsInNeitherTheWatermarkNorTheHeatMap() {
        Shop.Report report = shop.scan(
                checks("events", "late_count(happened, arrived) = 0"),
                run(ZoneOffset.UTC, null).withMaskedColumns(List.of("Happened")));

        Arrivals arrivals = report.outcomes.get(0).detail().getArrivals();
        assertThat(report.values()).containsExactly(2.0);
        assertThat(arrivals.getNullTimeCount()).isEqualTo(2);
        assertThat(arrivals.hasWatermark()).isFalse();
        assertThat(arrivals.getCellsList()).isEmpty();
    }

    @Test
    void aQueryOfNoRowsIsAMeasurementOnlyForACheckWithHistory() {
        String query = " | net query: SELECT SUM(id) FROM events WHERE id < 0";

        Shop.Report report = shop.scan(checks("events", "change for net < 5" + query, "net < 5" + query));

        assertThat(report.states()).containsExactly(Outcome.State.SKIPPED, Outcome.State.ERROR);
        assertThat(report.outcomes.get(0).measurement().hasValue()).isFalse();
    }

    @Test
    void hoursStartWhereTheZonesDo() {
        ZoneId kathmandu = ZoneId.of("Asia/Kathmandu");
        PartitionScope partition =
                partition("stamped", new Grid(Grid.Grain.HOUR, kathmandu), kathmandu, "2026-03-29T22:30:00Z");

        Shop.Report report =
                shop.scan(checks("spring", "late_count(happened, stamped) = 0"), run(kathmandu, partition));

        Arrivals.Cell cell = report.outcomes.get(0).detail().getArrivals().getCells(0);
        assertThat(List.of(time(cell.getEventTime()), time(cell.getArrivalTime())))
                .containsExactly("2026-03-28T19:15:00Z", "2026-03-29T22:15:00Z");
    }

    @Test
    void aLatenessCheckThatCannotRunSaysWhy() {
        Shop.Report report = shop.scan(checks(
                "events",
                "late_count(happened, arrived) = 0",
                "late_count(status, arrived) = 0 | allowed_lateness: 1h"));

        assertThat(report.states()).containsOnly(Outcome.State.ERROR);
        assertThat(report.outcomes.get(0).reason()).contains("allowed_lateness");
        assertThat(report.outcomes.get(1).reason()).contains("the column status is of type");
    }

    @Test
    void aFunnelCountsEachFilterAloneAndInSequenceFromOneScanAndNullDrops() {
        Shop.Report report = shop.scan("""
                checks for events:
                  - row_count > 0
                  - filter interceptor:
                      filters:
                        - id_is_not_null: id IS NOT NULL
                        - status_is_not_failed:
                            condition: status <> 'failed'
                            fail: when > 30%
                        - name: id_is_odd_or_small
                          condition: id = 7 OR id < 3
                          fail: when > 1
                """, ScanOptions.DEFAULT.withSampleRows(10));

        List<Outcome> stages = report.outcomes.subList(1, report.outcomes.size());
        assertThat(stages)
                .extracting(Outcome::segment, Outcome::state, Outcome::value, Outcome::threshold)
                .containsExactly(
                        tuple("id_is_not_null", Outcome.State.PASS, 2.0, ""),
                        tuple("status_is_not_failed", Outcome.State.FAIL, 33.33, "fail when > 30%"),
                        tuple("id_is_odd_or_small", Outcome.State.PASS, 1.0, "fail when > 1"));
        assertThat(stages)
                .map(stage -> stage.detail().getFunnelStage())
                .extracting(FunnelStage::getRowsIn, FunnelStage::getDropped, FunnelStage::getDroppedAlone)
                .containsExactly(tuple(8L, 2L, 2L), tuple(6L, 2L, 3L), tuple(4L, 1L, 5L));
        assertThat(report.purposes()).containsExactly("aggregates", "sample");
        assertThat(report.samples.get(1).rows()).map(row -> row.get(0)).containsExactlyInAnyOrder("3", "4");
    }

    @Test
    void aScanMeasuresChecksThatNeedHistoryAndSkipsThem() {
        Shop.Report report = shop.scan(checks(
                "events",
                "change for late_count(happened, arrived) < 1 | allowed_lateness: 2h",
                "anomaly detection for sum(id) | filter: id < 0",
                "anomaly detection for freshness(happened) | filter: id = 4"));

        assertThat(report.outcomes).allSatisfy(outcome -> {
            assertThat(outcome.state()).isEqualTo(Outcome.State.SKIPPED);
            assertThat(outcome.reason()).contains("a scan keeps none");
            assertThat(outcome.measurement().hasValue()).isTrue();
        });
        assertThat(report.outcomes)
                .map(outcome -> outcome.measurement().getValue())
                .containsExactly(2.0, 0.0, 36 * 3_600_000.0);
    }

    private static PartitionScope partition(String column, Grid grid, ZoneId columnZone, String time) {
        Layout layout = new Layout(shop.database.schema(), "spring", column, grid, "", columnZone, "");
        return new PartitionScope(layout, grid.holding(Instant.parse(time)));
    }

    private static ScanOptions run(ZoneId zone, PartitionScope partition) {
        return ScanOptions.DEFAULT
                .withZone(zone)
                .withPartition(partition)
                .withLateData(new LateDataOptions(Duration.ofHours(2), true, CLOCK));
    }

    private static String time(Timestamp time) {
        return Instant.ofEpochSecond(time.getSeconds()).toString();
    }
}
