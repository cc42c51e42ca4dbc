package dev.assay.monitor.incident;

import static dev.assay.v1.Result.State.ERROR;
import static dev.assay.v1.Result.State.FAIL;
import static dev.assay.v1.Result.State.PASS;
import static dev.assay.v1.Result.State.WARN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.metadata.check.CheckRow;
import dev.assay.metadata.result.ResultRow;
import dev.assay.v1.Result;
import dev.assay.v1.Run;
import io.quarkus.test.junit.QuarkusTest;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class IncidentsTest extends IncidentFixture {
    private CheckRow check;

    @BeforeEach
    void createCheck() {
        webhook("hook", "/");
        check = check("email is present", "hook");
    }

    @Test
    void failuresInARowAreOneIncidentThatAPassResolves() {
        for (Result.State state : List.of(WARN, FAIL, ERROR)) {
            report(check, state, 1);
            runMonitor();
        }
        assertThat(incidents()).containsExactly("OPEN");

        ResultRow pass = report(check, PASS, 2);
        runMonitor();

        assertThat(incidents()).containsExactly("RESOLVED");
        assertThat(database.number("SELECT last_result_id FROM incident")).isEqualTo((double) pass.id);
        assertThat(told("state")).containsExactly("warn", "fail", "pass");
        assertThat(told("incident_id"))
                .containsOnly(database.column("SELECT id FROM incident").get(0));
        assertThat(database.column("SELECT alert_tag FROM result ORDER BY id"))
                .containsExactly("SENT", "SENT", "SUPPRESSED", "SENT");
        assertThat(timeline()).containsExactly("OPENED", "ALERTED", "WORSENED", "ALERTED", "RECOVERED");
    }

    @Test
    void backlogIsToldAsItHappened() {
        report(check, FAIL, 1);
        report(check, PASS, 2);
        report(check, FAIL, 3);
        runMonitor();

        assertThat(incidents()).containsExactly("RESOLVED", "OPEN");
        assertThat(told("event")).containsExactly("failure", "recovery", "failure");
    }

    @Test
    void passThatEndsNoIncidentIsNotTold() {
        ResultRow pass = report(check, PASS, 1);
        runMonitor();

        assertThat(tag(pass)).isEqualTo("NONE");
        assertThat(receiver.requests()).isEmpty();
    }

    @Test
    void failureWithNobodyToTellStillOpensAnIncident() {
        ResultRow failure = report(check("unwatched"), FAIL, 1);
        runMonitor();

        assertThat(tag(failure)).isEqualTo("NONE");
        assertThat(incidents()).containsExactly("OPEN");
    }

    @Test
    void failureOfAnOlderDateIsToldButOpensNothing() {
        report(check, PASS, 5);
        ResultRow older = report(check, FAIL, 2);
        runMonitor();

        assertThat(tag(older)).isEqualTo("SENT");
        assertThat(incidents()).isEmpty();
    }

    @Test
    void passOfAnOlderDateResolvesNothing() {
        report(check, FAIL, 5);
        ResultRow older = report(check, PASS, 2);
        runMonitor();

        assertThat(tag(older)).isEqualTo("NONE");
        assertThat(incidents()).containsExactly("OPEN");
    }

    @Test
    void acknowledgedIncidentIsExtendedAndResolvedLikeAnOpenOne() {
        report(check, FAIL, 1);
        runMonitor();
        database.execute("UPDATE incident SET state = 'ACKNOWLEDGED'");

        report(check, FAIL, 2);
        runMonitor();
        assertThat(incidents()).containsExactly("ACKNOWLEDGED");

        report(check, PASS, 3);
        runMonitor();
        assertThat(incidents()).containsExactly("RESOLVED");
    }

    @Test
    void checkRecoversOnlyWhenAllItsSegmentsPass() {
        reportSegments(1, List.of(FAIL, PASS));
        reportSegments(2, List.of(PASS, FAIL));
        runMonitor();
        assertThat(incidents()).containsExactly("OPEN");

        reportSegments(3, List.of(PASS, PASS));
        runMonitor();
        assertThat(incidents()).containsExactly("RESOLVED");
        assertThat(told("event")).containsExactly("failure", "failure", "recovery");
    }

    @Test
    void oneAlertNamesTheSegmentsThatMovedMostAndOnlyANewOneIsToldAgain() {
        reportSegments(1, List.of(WARN, FAIL, FAIL, FAIL, FAIL, FAIL, FAIL, PASS));
        runMonitor();

        assertThat(told("segment")).containsExactly("region 1");
        assertThat(receiver.requests().get(0).body())
                .contains("7 segments", "region 1 = 17, region 2 = 17", "region 5")
                .doesNotContain("region 6", "region 0");
        assertThat(database.column("SELECT alert_tag FROM result WHERE state <> 'PASS'"))
                .containsOnly("SENT");

        reportSegments(2, List.of(FAIL, PASS, FAIL));
        runMonitor();
        assertThat(receiver.requests()).hasSize(1);

        reportSegments(3, Collections.nCopies(8, FAIL));
        runMonitor();
        assertThat(receiver.requests()).hasSize(2);
    }

    @Test
    void recheckedPartitionHasItsOwnIncidentUntilItPasses() {
        reportAndRun(check, PASS, 5);
        recheck(FAIL, 2);
        recheck(FAIL, 3);
        ResultRow repeat = recheck(FAIL, 2);
        reportAndRun(check, PASS, 6);
        assertThat(incidents()).containsExactly("OPEN", "OPEN");
        assertThat(tag(repeat)).isEqualTo("SUPPRESSED");

        reportAndRun(check, PASS, 2);
        assertThat(incidents()).containsExactly("RESOLVED", "OPEN");

        reportAs(Run.Trigger.BACKFILL, PASS, 3);
        assertThat(incidents()).containsOnly("RESOLVED");
        assertThat(told("event")).containsExactly("failure", "failure", "recovery");
    }

    @Test
    void recheckOfThePartitionThatAlreadyFailsOpensNoSecondIncident() {
        reportAndRun(check, FAIL, 5);
        recheck(FAIL, 5);
        reportAndRun(check, PASS, 6);
        assertThat(incidents()).containsExactly("OPEN");

        recheck(PASS, 5);

        assertThat(told("event")).containsExactly("failure", "recovery");
    }

    @Test
    void resolvingByHandIsToldAndTheNextFailureStartsAfresh() {
        reportAndRun(check, FAIL, 1);
        database.execute("UPDATE incident SET state = 'RESOLVED', resolved_by = 'admin', resolved_at = opened_at,"
                + " review_at = opened_at");
        runAllAfter(Duration.ofSeconds(1));

        reportAndRun(check, FAIL, 2);

        assertThat(told("event")).containsExactly("failure", "resolved", "failure");
        assertThat(told("text").get(1)).startsWith("Resolved: email is present on ");
        assertThat(incidents()).containsExactly("RESOLVED", "OPEN");
    }

    @Test
    void taskLargerThanABatchIsNotSplit() {
        report(check, FAIL, 1);
        List<Result.State> states = new ArrayList<>(Collections.nCopies(520, PASS));
        states.add(FAIL);
        reportSegments(2, states);
        runMonitor();

        assertThat(incidents()).containsExactly("OPEN");
        assertThat(told("event")).containsExactly("failure", "failure");
    }

    @Test
    void checkThatAnotherMonitorHoldsIsSkippedAndNotWaitedFor() throws SQLException {
        ResultRow held = report(check, FAIL, 1);
        ResultRow free = report(check("other", "hook"), FAIL, 1);
        try (Connection other = database.connect();
                Statement statement = other.createStatement()) {
            other.setAutoCommit(false);
            statement.execute("SELECT id FROM dataset_check WHERE id = " + check.id + " FOR UPDATE");
            runMonitor();
            other.rollback();
        }
        assertThat(List.of(tag(held), tag(free))).containsExactly("PENDING", "SENT");

        runMonitor();
        assertThat(tag(held)).isEqualTo("SENT");
    }

    private void reportSegments(int day, List<Result.State> states) {
        List<ResultRow> results =
                states.stream().map(state -> result(check, state, day)).toList();
        for (int index = 0; index < results.size(); index++) {
            results.get(index).taskId = results.get(0).taskId;
            results.get(index).segment = "region " + index;
        }
        store(results);
    }

    private ResultRow recheck(Result.State state, int day) {
        return reportAs(Run.Trigger.SWEEP, state, day);
    }

    private ResultRow reportAs(Run.Trigger trigger, Result.State state, int day) {
        ResultRow result = report(check, state, day);
        database.execute("UPDATE run SET trigger_kind = '" + trigger + "' WHERE id = " + result.runId);
        runMonitor();
        return result;
    }
}
