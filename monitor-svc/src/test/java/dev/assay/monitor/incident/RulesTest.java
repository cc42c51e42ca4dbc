package dev.assay.monitor.incident;

import static dev.assay.v1.Result.State.FAIL;
import static dev.assay.v1.Result.State.PASS;
import static dev.assay.v1.Result.State.WARN;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.metadata.alerting.DailySummaryRow;
import dev.assay.metadata.alerting.TimesOfDay;
import dev.assay.metadata.check.CheckRow;
import dev.assay.metadata.database.Sql;
import dev.assay.metadata.result.ResultRow;
import dev.assay.monitor.summary.Summaries;
import dev.assay.v1.DailySummary;
import dev.assay.v1.Result;
import io.quarkus.test.junit.QuarkusTest;
import io.smallrye.mutiny.Uni;
import io.vertx.core.json.JsonObject;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class RulesTest extends IncidentFixture {
    private static final String NIGHT = "quiet_hours { start: '22:00' end: '08:00' time_zone: 'Asia/Shanghai' }";

    @Inject
    Summaries summaries;

    private CheckRow check;

    @BeforeEach
    void createCheck() {
        webhook("own", "/own");
        webhook("team", "/team");
        webhook("boss", "/boss");
        check = check("email is present", "own");
    }

    @Test
    void ruleTellsFromTheThirdFailureInARowWhileTheChecksOwnListIsToldAtOnce() {
        rule("slow", "alert_list: 'team' after_failures: 3");
        List<Result.State> states = List.of(FAIL, FAIL, PASS, FAIL, FAIL);
        for (int day = 1; day <= states.size(); day++) {
            reportAndRun(check, states.get(day - 1), day);
        }
        assertThat(toldTo()).containsExactly("/own", "/own", "/own");

        ResultRow third = reportAndRun(check, FAIL, 6);

        assertThat(toldTo()).containsExactly("/own", "/own", "/own", "/team");
        assertThat(tag(third)).isEqualTo("SENT");
    }

    @Test
    void ruleWithoutAListGovernsTheChecksOwn() {
        rule("patient", "after_failures: 2");

        ResultRow first = reportAndRun(check, FAIL, 1);
        reportAndRun(check, PASS, 2);

        assertThat(tag(first)).isEqualTo("SUPPRESSED");
        assertThat(incidents()).containsExactly("RESOLVED");
        assertThat(toldTo()).as("neither the failure nor its recovery").isEmpty();
    }

    @Test
    void ruleForFailuresHearsOfAWarningOnceItGetsWorse() {
        rule("failures", "alert_list: 'team' match { states: FAIL }");
        reportAndRun(check, WARN, 1);
        assertThat(toldTo()).containsExactly("/own");

        reportAndRun(check, FAIL, 2);

        assertThat(toldTo()).containsExactlyInAnyOrder("/own", "/own", "/team");
    }

    @Test
    void repeatsComeByTheClockUntilSomeoneAcknowledges() {
        rule("nag", "repeat_interval { seconds: 3600 }");
        reportAndRun(check, FAIL, 1);
        runAllAfter(ofMinutes(59));
        assertThat(toldTo()).hasSize(1);

        runAllAfter(ofMinutes(1));
        runAllAfter(ofHours(1));
        database.execute("UPDATE incident SET state = 'ACKNOWLEDGED'");
        runAllAfter(ofHours(5));

        assertThat(toldTo()).hasSize(3);
        assertThat(timeline()).containsExactly("OPENED", "ALERTED", "REPEATED", "REPEATED");
    }

    @Test
    void escalationComesOnceAndOnlyForWhatNobodyAcknowledged() {
        rule("up", "escalation { after { seconds: 900 } alert_list: 'boss' }");
        CheckRow taken = check("taken", "own");
        report(taken, FAIL, 1);
        reportAndRun(check, FAIL, 1);
        database.execute("UPDATE incident SET state = 'ACKNOWLEDGED' WHERE check_id = " + taken.id);
        runAllAfter(ofMinutes(14));
        assertThat(toldTo()).containsExactly("/own", "/own");

        runAllAfter(ofMinutes(1));
        reportAndRun(check, FAIL, 2);
        runAllAfter(ofHours(1));
        assertThat(toldTo()).containsExactly("/own", "/own", "/boss");
        assertThat(receiver.requests().get(2).body()).contains("email is present", "Escalated");

        reportAndRun(check, PASS, 3);
        assertThat(toldTo().subList(3, 5)).containsExactlyInAnyOrder("/own", "/boss");
    }

    @Test
    void quietHoursHoldAFailureAndItsRecoveryUntilTheyEnd() {
        advanceTo(LocalTime.of(23, 0));
        rule("night", NIGHT);
        ResultRow failure = reportAndRun(check, FAIL, 1);
        reportAndRun(check, PASS, 2);
        advanceTo(LocalTime.of(7, 59));
        runAllAfter(Duration.ZERO);
        assertThat(toldTo()).isEmpty();
        assertThat(tag(failure)).isEqualTo("PENDING");

        runAllAfter(ofMinutes(1));

        assertThat(told("event")).containsExactly("failure", "recovery");
        assertThat(distinctTags()).containsExactly("SENT");
    }

    @Test
    void groupStopsGatheringBeforeQuietHoursBegin() {
        advanceTo(LocalTime.of(21, 50));
        robot("chat", "night");
        rule("night", "group_wait { seconds: 1800 } " + NIGHT);
        ResultRow failure = reportAndRun(check("gathers", "chat"), FAIL, 1);
        runAllAfter(ofMinutes(9));
        assertThat(tag(failure)).isEqualTo("PENDING");

        runAllAfter(Duration.ofSeconds(45));

        assertThat(tag(failure)).isEqualTo("SENT");
    }

    @Test
    void ruleThatIsNotQuietWinsOverOneThatIs() {
        advanceTo(LocalTime.of(23, 0));
        rule("a night", NIGHT);
        rule("urgent", "match { owners: 'growth-*' }");

        reportAndRun(check, FAIL, 1);
        assertThat(toldTo()).containsExactly("/own");

        runAllAfter(ofHours(10));
        assertThat(toldTo()).containsExactly("/own");
    }

    @Test
    void failureTakesAlongTheWarningThatWaitsForTheMorningAndEscalatesFromThen() {
        advanceTo(LocalTime.of(23, 0));
        rule("warnings", "match { states: WARN } " + NIGHT);
        rule("failures", "match { states: FAIL } escalation { after { seconds: 900 } alert_list: 'boss' }");
        reportAndRun(check, WARN, 1);
        reportAndRun(check, FAIL, 2);
        assertThat(told("state")).containsExactly("warn", "fail");

        runAllAfter(ofMinutes(15));

        assertThat(toldTo()).containsExactly("/own", "/own", "/boss");
    }

    @Test
    void recoveryThatWaitsForTheMorningNeverFollowsTheNextFailure() {
        advanceTo(LocalTime.of(23, 0));
        rule("warnings", "match { states: WARN } " + NIGHT);
        reportAndRun(check, WARN, 1);
        report(check, PASS, 2);
        reportAndRun(check, FAIL, 3);

        runAllAfter(ofHours(10));

        assertThat(told("state")).containsExactly("warn", "pass", "fail");
    }

    @Test
    void ruleThatComesToMatchAtNightSendsTheHeldAlertOnce() {
        advanceTo(LocalTime.of(23, 0));
        rule("night", NIGHT);
        rule("persistent", "after_failures: 2");
        reportAndRun(check, FAIL, 1);
        reportAndRun(check("other", "own"), FAIL, 1);
        assertThat(toldTo()).isEmpty();

        reportAndRun(check, FAIL, 2);
        assertThat(told("check_name")).containsExactly("email is present");

        runAllAfter(ofHours(10));
        assertThat(told("check_name")).containsExactly("email is present", "other");
    }

    @Test
    void groupsGatherForTheirWaitAndGetAMessageEach() {
        robot("robot", "key");
        rule("by owner", "alert_list: 'robot' group_by: OWNER group_wait { seconds: 30 }");
        ResultRow foreign = result(check("foreign"), FAIL, 1);
        foreign.owner = "finance";
        store(List.of(foreign));
        reportAndRun(check, FAIL, 1);
        runAllAfter(ofSeconds(20));
        reportAndRun(check("second"), FAIL, 1);
        assertThat(weCom.contents("key")).isEmpty();

        runAllAfter(ofSeconds(10));

        assertThat(weCom.contents("key"))
                .hasSize(2)
                .anySatisfy(text ->
                        assertThat(text).contains("email is present", "second").doesNotContain("foreign"));
    }

    @Test
    void templateThatNeverSaysTheStateWordsTheAlertButNotTheRecovery() {
        robot("robot", "key");
        rule("worded", "alert_list: 'robot' template: 'See the runbook for {{check_name}}'");

        reportAndRun(check, FAIL, 1);
        reportAndRun(check, PASS, 2);

        assertThat(weCom.contents("key"))
                .satisfiesExactly(
                        alert -> assertThat(alert).contains("See the runbook for email is present"),
                        recovery -> assertThat(recovery).contains("Recovered").doesNotContain("runbook"));
    }

    @Test
    void failureThatOutlastsItsSilenceIsThenTold() {
        silence(ofHours(2), silence -> silence.checkId = check.id);
        ResultRow held = reportAndRun(check, FAIL, 1);
        reportAndRun(check("not silenced", "team"), FAIL, 1);
        runAllAfter(ofHours(1));
        assertThat(tag(held)).isEqualTo("SUPPRESSED");
        assertThat(toldTo()).containsExactly("/team");

        runAllAfter(ofHours(1));
        runAllAfter(ofHours(1));

        assertThat(toldTo()).containsExactly("/team", "/own");
        assertThat(tag(held)).isEqualTo("SENT");
        assertThat(timeline()).containsOnlyOnce("SILENCED");
    }

    @Test
    void failureThatEndsWithinItsSilenceIsNeverTold() {
        silence(ofHours(2), silence -> silence.owner = "growth-team");
        reportAndRun(check, FAIL, 1);
        reportAndRun(check, PASS, 2);

        runAllAfter(ofHours(3));

        assertThat(toldTo()).isEmpty();
        assertThat(incidents()).containsExactly("RESOLVED");
    }

    @Test
    void silenceStopsRepeatsAndEscalationAndEndsWithOneReminder() {
        rule("all", "repeat_interval { seconds: 600 } escalation { after { seconds: 900 } alert_list: 'boss' }");
        reportAndRun(check, FAIL, 1);
        silence(ofHours(2), silence -> silence.datasetId = check.datasetId);
        runAllAfter(ofHours(1));
        assertThat(toldTo()).containsExactly("/own");

        runAllAfter(ofHours(1));

        assertThat(toldTo()).containsExactlyInAnyOrder("/own", "/own", "/boss");
    }

    @Test
    void dailySummaryComesOnceADay() {
        reportAndRun(check("unwatched"), FAIL, 1);
        advanceTo(LocalTime.of(8, 0));
        database.execute("UPDATE incident SET opened_at = '2000-01-01'");
        inTransaction(() -> Sql.select(DailySummaryRow.class, "from DailySummaryRow")
                .invoke(rows -> {
                    rows.get(0).settings = DailySummary.newBuilder()
                            .addAlertList("team")
                            .setTime("09:00")
                            .setTimeZone("Asia/Shanghai")
                            .build()
                            .toByteArray();
                    rows.get(0).planNext(clock.instant());
                }));
        reportAndRun(check("new"), FAIL, 1);

        List<Integer> counts = new ArrayList<>();
        for (Duration wait : List.of(ofMinutes(30), ofMinutes(30), ofHours(23), ofHours(72))) {
            clock.advance(wait);
            Uni.join()
                    .all(summaries.runOnce(), summaries.runOnce())
                    .andFailFast()
                    .await()
                    .atMost(PATIENCE);
            runMonitor();
            counts.add(toldTo().size());
        }

        assertThat(counts).containsExactly(0, 1, 1, 2);
        JsonObject summary = receiver.requests().get(0).json();
        assertThat(summary.getString("event")).isEqualTo("daily_summary");
        assertThat(List.of(summary.getInteger("incidents_opened"), summary.getInteger("incidents_open")))
                .containsExactly(1, 2);
    }

    private void advanceTo(LocalTime inShanghai) {
        Instant now = clock.instant();
        clock.advance(Duration.between(now, TimesOfDay.next(inShanghai, ZoneId.of("Asia/Shanghai"), now)));
    }
}
