package dev.assay.monitor.incident;

import static dev.assay.v1.Result.State.FAIL;
import static dev.assay.v1.Result.State.PASS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.metadata.check.CheckRow;
import dev.assay.metadata.result.ResultRow;
import dev.assay.v1.Result;
import io.quarkus.test.junit.QuarkusTest;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class StormTest extends IncidentFixture {
    private static final int TABLES = 200;
    private static final int CHECKS_A_TABLE = 5;
    private static final Duration BEAT = Duration.ofSeconds(1);
    private static final Pattern LINK = Pattern.compile("https://assay\\.example\\.com/(results|messages)/(\\d+)");

    @Test
    void thousandFailuresInAMinuteTakeAtMostTenMessagesAndLoneOnesStillGoAtOnce() {
        robot("oncall", "key");
        CheckRow lone = check("lone", "oncall");
        List<CheckRow> checks = checksOnManyTables(lone);

        List<String> failures = reportOverAMinute(checks, FAIL, 1);

        List<String> alerts = weCom.contents("key");
        assertThat(alerts).hasSizeBetween(2, 10);
        assertThat(alerts.stream().flatMap(this::resultsIn)).containsExactlyInAnyOrderElementsOf(failures);
        assertThat(incidents()).hasSize(1000).containsOnly("OPEN");

        List<String> passes = reportOverAMinute(checks, PASS, 2);

        assertThat(incidents()).hasSize(1000).containsOnly("RESOLVED");
        assertThat(weCom.contents("key")).hasSizeLessThanOrEqualTo(10);
        assertThat(weCom.contents("key").stream().skip(alerts.size()).flatMap(this::resultsIn))
                .containsExactlyInAnyOrderElementsOf(passes);
        assertThat(weCom.refusals()).isEmpty();
        assertThat(distinctTags()).containsExactly("SENT");

        ResultRow afterwards = report(lone, FAIL, 1);
        runMonitor();
        assertThat(tag(afterwards)).isEqualTo("SENT");
    }

    private List<CheckRow> checksOnManyTables(CheckRow model) {
        long sourceId = (long) database.number("SELECT id FROM data_source");
        List<DatasetRow> tables = store(IntStream.range(0, TABLES)
                .mapToObj(index -> {
                    DatasetRow table = new DatasetRow();
                    table.dataSourceId = sourceId;
                    table.datasetName = "rds_shop.shop.table_" + index;
                    return table;
                })
                .toList());
        return store(IntStream.range(0, TABLES * CHECKS_A_TABLE)
                .mapToObj(index -> {
                    CheckRow check = new CheckRow();
                    check.datasetId = tables.get(index / CHECKS_A_TABLE).id;
                    check.checkName = "check " + index;
                    check.alertList = model.alertList;
                    check.dimension = model.dimension;
                    check.updatedAt = model.updatedAt;
                    return check;
                })
                .toList());
    }

    /** The first second has one result, which is the slowest start. Returns their ids once all have been told. */
    private List<String> reportOverAMinute(List<CheckRow> checks, Result.State state, int day) {
        ResultRow model = result(checks.get(0), state, day);
        List<ResultRow> results =
                checks.stream().map(check -> copy(model, check)).toList();
        int start = 0;
        for (int second = 0; second < 60; second++) {
            int end = 1 + (results.size() - 1) * second / 59;
            store(results.subList(start, end));
            start = end;
            runMonitorAfter(BEAT);
        }
        for (int second = 0; second < 30 && distinctTags().contains("PENDING"); second++) {
            runMonitorAfter(BEAT);
        }
        return results.stream().map(result -> Long.toString(result.id)).toList();
    }

    private static ResultRow copy(ResultRow model, CheckRow check) {
        ResultRow result = new ResultRow();
        result.taskId = model.taskId * 1_000_000 + check.id;
        result.runId = model.runId;
        result.datasetId = check.datasetId;
        result.checkId = check.id;
        result.executionDate = model.executionDate;
        result.isCurrent = true;
        result.dimension = model.dimension;
        result.alertList = model.alertList;
        result.unit = model.unit;
        result.state = model.state;
        result.alertTag = model.alertTag;
        result.awaitsMonitor = true;
        result.createdAt = model.createdAt;
        return result;
    }

    /** The results that a message links to, and those that the page behind its link lists. */
    private Stream<String> resultsIn(String message) {
        return LINK.matcher(message)
                .results()
                .flatMap(link -> link.group(1).equals("results")
                        ? Stream.of(link.group(2))
                        : database
                                .column("SELECT d.result_id FROM message_delivery m JOIN delivery d"
                                        + " ON d.id = m.delivery_id WHERE m.message_id = " + link.group(2))
                                .stream())
                .distinct();
    }
}
