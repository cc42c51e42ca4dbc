package dev.assay.monitor.incident;

import static dev.assay.v1.Result.State.ERROR;
import static dev.assay.v1.Result.State.FAIL;
import static dev.assay.v1.Result.State.PASS;
import static dev.assay.v1.Result.State.WARN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.metadata.check.CheckRow;
import dev.assay.metadata.result.ResultRow;
import dev.assay.monitor.MonitorFixture;
import dev.assay.v1.Result;
import io.quarkus.test.junit.QuarkusTest;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class IncidentsTest extends MonitorFixture {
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
        assertThat(told("state")).containsExactly("warn", "fail", "error", "pass");
        assertThat(told("incident_id"))
                .containsOnly(database.column("SELECT id FROM incident").get(0));
        assertThat(distinctTags()).containsExactly("SENT");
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

    private List<String> incidents() {
        return database.column("SELECT state FROM incident ORDER BY id");
    }

    private List<String> told(String field) {
        return receiver.requests().stream()
                .map(request -> request.json().getString(field))
                .toList();
    }
}
