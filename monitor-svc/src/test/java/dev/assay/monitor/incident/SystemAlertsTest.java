package dev.assay.monitor.incident;

import static dev.assay.v1.Result.State.ERROR;
import static dev.assay.v1.Result.State.FAIL;
import static dev.assay.v1.Result.State.PASS;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.metadata.alerting.TimesOfDay;
import dev.assay.metadata.check.CheckRow;
import dev.assay.metadata.check.CheckStore;
import dev.assay.metadata.database.Sql;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.incident.UnreachableRuns;
import dev.assay.metadata.result.ResultRow;
import dev.assay.v1.Problem;
import io.quarkus.test.junit.QuarkusTest;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class SystemAlertsTest extends IncidentFixture {
    private static final String REFUSED = "Connection refused (tried 4 times)";

    @Inject
    CheckStore checkStore;

    private CheckRow check;

    @BeforeEach
    void createCheck() {
        database.execute("DELETE FROM job", "DELETE FROM worker");
        webhook("own", "/own");
        webhook("team", "/team");
        check = check("email is present", "own");
    }

    @Test
    void unreachableSourceIsOneMessageAndItsRecoveryAnother() {
        List<CheckRow> others = checks(5, "check ", "own");
        List<ResultRow> first = unreachable(others, 1);
        runAllAfter(ofSeconds(1));
        List<ResultRow> later = unreachable(List.of(check), 1);
        List<ResultRow> again = unreachable(others, 2);
        runAllAfter(ofHours(1));

        assertThat(told("event")).containsExactly("source_unreachable");
        assertThat(receiver.requests().get(0).body()).contains("rds_shop", "Connection refused");
        assertThat(incidents()).containsExactly("OPEN");
        assertThat(first).extracting(this::tag).containsOnly("SENT");
        assertThat(later).extracting(this::tag).containsOnly("SENT");
        assertThat(again).extracting(this::tag).containsOnly("SUPPRESSED");

        reportAll(others, PASS, 3);
        runAllAfter(ofSeconds(1));
        runAllAfter(ofSeconds(1));

        assertThat(told("event")).containsExactly("source_unreachable", "recovery");
        assertThat(told("state")).containsExactly("error", "pass");
        assertThat(told("text").get(1)).isEqualTo("Recovered: source rds_shop is reachable again");
        assertThat(incidents()).containsExactly("RESOLVED");
    }

    @Test
    void outageReachesEachListOnceAndLeavesChecksOwnIncidentsAlone() {
        reportAndRun(check, FAIL, 1);
        unreachable(List.of(check), 2);
        runAllAfter(ofSeconds(1));
        unreachable(checks(3, "theirs ", "team", "own"), 2);
        runAllAfter(ofSeconds(1));
        assertThat(toldTo()).containsExactly("/own", "/own", "/team");

        reportAndRun(check, FAIL, 3);

        assertThat(incidents()).containsExactly("OPEN", "RESOLVED");
        assertThat(toldTo().subList(3, toldTo().size())).containsExactlyInAnyOrder("/own", "/team");
    }

    @Test
    void outageThatWaitsForTheMorningGoesOnceItHitsACheckThatMayWake() {
        clock.advance(Duration.between(
                clock.instant(), TimesOfDay.next(LocalTime.MIDNIGHT, ZoneOffset.UTC, clock.instant())));
        rule("night", "match { owners: 'growth-team' } quiet_hours { start: '22:00' end: '08:00' time_zone: 'UTC' }");
        unreachable(List.of(check), 1);
        runAllAfter(ofSeconds(1));
        assertThat(toldTo()).isEmpty();

        CheckRow urgent = check("payments arrive", "own");
        urgent.owner = "finance";
        unreachable(List.of(urgent), 1);
        runAllAfter(ofSeconds(1));
        assertThat(distinctTags()).containsExactly("SENT");

        runAllAfter(ofHours(10));
        assertThat(told("event")).containsExactly("source_unreachable");
    }

    @Test
    void waitingAlertOfAnOutageOutlivesTheChecksThatItWasStoredWith() {
        clock.advance(Duration.between(
                clock.instant(), TimesOfDay.next(LocalTime.MIDNIGHT, ZoneOffset.UTC, clock.instant())));
        rule("night", "quiet_hours { start: '22:00' end: '08:00' time_zone: 'UTC' }");
        List<CheckRow> affected = checks(4, "check ", "own");
        CheckRow alone = check("the only one of its list", "team");
        unreachable(affected, 1);
        unreachable(List.of(alone), 1);
        runAllAfter(ofSeconds(1));

        for (CheckRow gone : List.of(affected.get(0), affected.get(1), alone)) {
            inTransaction(() -> checkStore.findById(gone.id).call(checkStore::delete));
        }
        runAllAfter(ofHours(8));

        assertThat(toldTo()).containsExactlyInAnyOrder("/own", "/team");
        assertThat(told("event")).containsOnly("source_unreachable");
        assertThat(database.column("SELECT alert_tag FROM result")).containsExactly("SENT", "SENT");
    }

    @Test
    void oldResultThatIsJudgedAgainEndsNoOutage() {
        ResultRow old = reportAndRun(check, PASS, 1);
        unreachable(List.of(check), 2);
        runAllAfter(ofSeconds(1));
        ResultRow amended = result(check, PASS, 1);
        amended.taskId = old.taskId;
        store(List.of(amended));

        runAllAfter(ofSeconds(1));

        assertThat(incidents()).containsExactly("OPEN");
    }

    @Test
    void brokenCheckInTheSameRunIsItsOwnIncident() {
        ResultRow broken = result(check("broken", "team"), ERROR, 1);
        broken.runId = unreachable(List.of(check), 1).get(0).runId;
        broken.reason = "There is no column emial";
        store(List.of(broken));

        runAllAfter(ofSeconds(1));

        assertThat(database.column("SELECT kind FROM incident"))
                .containsExactlyInAnyOrder("SOURCE_UNREACHABLE", "CHECK");
    }

    @Test
    void outageThatOutlastsItsSilenceIsThenTold() {
        silence(ofHours(1), silence -> silence.datasetId = check.datasetId);
        unreachable(List.of(check), 1);
        runAllAfter(ofSeconds(1));
        assertThat(toldTo()).isEmpty();

        runAllAfter(ofHours(1));

        assertThat(told("event")).containsExactly("source_unreachable");
    }

    @Test
    void queueWithoutAWorkerIsToldOnceByAnyNumberOfMonitorsAndNotAgainAsOverdue() {
        rule("failures", "alert_list: 'team' match { states: FAIL }");
        queueRun();
        watchAfter(ofSeconds(30));
        assertThat(toldTo()).isEmpty();

        watchAfter(ofSeconds(30));
        watchAfter(ofHours(2));
        assertThat(toldTo()).containsExactlyInAnyOrder("/own", "/team");

        startWorker();
        watchAfter(ofSeconds(10));
        watchAfter(ofMinutes(10));

        assertThat(told("event")).containsExactly("no_worker", "no_worker", "recovery", "recovery");
        assertThat(incidents()).containsExactly("RESOLVED");
    }

    @Test
    void workerWithoutTheSourcesLabelsIsNoWorker() {
        startWorker();
        database.execute(
                "UPDATE data_source SET worker_labels = '[\"eu\", \"vpn\"]'", "UPDATE worker SET labels = '[\"eu\"]'");
        queueRun();
        watchAfter(ofMinutes(1));
        assertThat(told("event")).containsExactly("no_worker");

        database.execute("UPDATE worker SET labels = '[\"vpn\", \"big\", \"eu\"]'");
        watchAfter(ofSeconds(10));

        assertThat(told("event")).containsExactly("no_worker", "recovery");
    }

    @Test
    void runThatDoesNotEndIsOverdueOnce() {
        startWorker();
        queueRun();
        watchAfter(ofMinutes(29));
        assertThat(toldTo()).isEmpty();

        watchAfter(ofMinutes(1));
        watchAfter(ofHours(1));
        database.execute("DELETE FROM job");
        watchAfter(ofSeconds(10));
        watchAfter(ofSeconds(10));

        assertThat(told("event")).containsExactly("run_overdue", "recovery");
        assertThat(told("dataset_name")).containsOnly("rds_shop.shop.orders");
    }

    @Test
    void runThatNoMasterQueuedIsOverdue() {
        database.execute("UPDATE data_source SET is_active = TRUE");
        inTransaction(() -> Sql.execute("UPDATE dataset SET next_run_at = ?1", clock.instant()));

        watchAfter(ofMinutes(30));

        assertThat(told("event")).containsExactly("run_overdue");
    }

    @Test
    void outageOfADeletedSourceGoesWithIt() {
        unreachable(List.of(check), 1);
        runAllAfter(ofSeconds(1));
        database.execute("DELETE FROM data_source");
        assertThat(incidents()).containsExactly("OPEN");

        watchAfter(ofSeconds(10));

        assertThat(incidents()).isEmpty();
    }

    private List<ResultRow> unreachable(List<CheckRow> checks, int day) {
        List<ResultRow> errors =
                checks.stream().map(each -> result(each, ERROR, day)).toList();
        Problem problem = Problem.newBuilder()
                .setReason(Problem.Reason.SOURCE_UNREACHABLE)
                .setMessage(REFUSED)
                .build();
        errors.forEach(error -> error.reason = REFUSED);
        inTransaction(() -> Steps.forEach(errors, error -> UnreachableRuns.note(error.runId, problem)));
        return store(errors);
    }

    private void queueRun() {
        database.execute("INSERT INTO job (kind, run_id, state, queue_rank, due_at, fencing_token, last_sequence,"
                + " failed_tries, connections, worker_name) VALUES ('RUN', " + result(check, PASS, 1).runId
                + ", 'QUEUED', 0, UTC_TIMESTAMP(), 0, 0, 0, 0, '')");
    }

    private void startWorker() {
        database.execute("INSERT INTO worker (name, capacity, started_at, last_seen_at)"
                + " VALUES ('worker-1', 1, UTC_TIMESTAMP(), UTC_TIMESTAMP() + INTERVAL 1 HOUR)");
    }

    /** As three monitors would, at once. */
    private void watchAfter(Duration wait) {
        clock.advance(wait);
        Uni.join()
                .all(stalls.runOnce(), stalls.runOnce(), stalls.runOnce())
                .andFailFast()
                .await()
                .atMost(PATIENCE);
        runMonitor();
    }
}
