package dev.assay.monitor.send;

import static dev.assay.v1.Result.State.FAIL;
import static dev.assay.v1.Result.State.PASS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.metadata.check.CheckRow;
import dev.assay.metadata.delivery.Outgoing;
import dev.assay.metadata.result.ResultRow;
import dev.assay.monitor.DeliveryFixture;
import io.quarkus.test.junit.QuarkusTest;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class DigestTest extends DeliveryFixture {
    private static final String KEY = "key";

    @Test
    void stormOfAThousandTakesAtMostTenMessagesAndEachFailureIsListedOrBehindALink() {
        robot("oncall", KEY);
        List<ResultRow> results = storm(1000);
        for (int second = 0; second < 60; second += 2) {
            enqueue(IntStream.range(second * 1000 / 60, (second + 2) * 1000 / 60)
                    .mapToObj(index ->
                            Outgoing.failure("oncall", results.get(index), null).withGroup("table " + index / 5))
                    .toList());
            sendAfter(Duration.ofSeconds(2));
        }
        sendAfter(Duration.ofSeconds(30));

        assertThat(weCom.refusals()).isEmpty();
        assertThat(weCom.messages()).hasSizeLessThanOrEqualTo(10);
        String all = String.join("\n", weCom.contents(KEY));
        assertThat(database.column("SELECT CONCAT(d.result_id, ' ', m.message_id) FROM message_delivery m"
                        + " JOIN delivery d ON d.id = m.delivery_id"))
                .hasSize(1000)
                .allMatch(ids -> all.contains("/results/" + ids.replaceFirst(" .*", ")"))
                        || all.contains("/messages/" + ids.replaceFirst(".* ", "") + ")"));
        assertThat(distinctTags()).containsExactly("SENT");
    }

    @Test
    void digestCountsWhatItCannotList() {
        robot("oncall", KEY);
        tellAll("oncall", storm(300));
        send();

        String digest = weCom.contents(KEY).get(0);
        long listed = digest.lines().filter(line -> line.startsWith("[Failed]")).count();
        assertThat(weCom.messages()).hasSize(1);
        assertThat(digest).startsWith("### 300 alerts (Failed: 300)").contains("and " + (300 - listed) + " more");
    }

    @Test
    void templateTooLongForADigestGivesWayToTheDefaultLines() {
        robot("oncall", KEY);
        enqueue(storm(5).stream()
                .map(result -> Outgoing.failure("oncall", result, null).withTemplate("查".repeat(1400)))
                .toList());
        send();

        assertThat(weCom.contents(KEY)).singleElement().asString().contains("rows 0.", "rows 4.");
    }

    @Test
    void groupsGetTheirOwnMessagesWhileThereIsRoom() {
        robot("oncall", KEY);
        List<ResultRow> results = reportAll(checks(4, "rows "), FAIL, 1);
        enqueue(IntStream.range(0, 4)
                .mapToObj(index ->
                        Outgoing.failure("oncall", results.get(index), null).withGroup("group " + index % 2))
                .toList());
        send();

        assertThat(weCom.contents(KEY)).hasSize(2);
        assertThat(weCom.contents(KEY).get(0)).contains("rows 0.", "rows 2.").doesNotContain("rows 1.");
    }

    @Test
    void recoveryDoesNotRideAnEarlierGroupPastItsFailure() {
        robot("oncall", KEY);
        CheckRow check = check("rows");
        enqueue(List.of(
                Outgoing.failure("oncall", report(check("other"), FAIL, 1), null)
                        .withGroup("a"),
                Outgoing.failure("oncall", report(check, FAIL, 1), null).withGroup("b"),
                Outgoing.recovery("oncall", report(check, PASS, 2), null).withGroup("a")));
        send();

        assertThat(String.join("\n", weCom.contents(KEY)))
                .containsSubsequence(": other", "Failed</font>: rows", "Recovered");
    }

    @Test
    void heldDeliveryWaitsForItsTimeAndHoldsUpNoOther() {
        robot("oncall", KEY);
        ResultRow held = report(check("held"), FAIL, 1);

        Instant morning = clock.instant().plusSeconds(3600);
        enqueue(List.of(
                Outgoing.failure("oncall", held, null).notBefore(morning),
                Outgoing.failure("oncall", report(check("urgent"), FAIL, 1), null)));
        sendAfter(Duration.ofSeconds(3599));
        assertThat(weCom.contents(KEY)).singleElement().asString().contains("urgent");

        sendAfter(Duration.ofSeconds(1));
        assertThat(tag(held)).isEqualTo("SENT");
    }

    /** Results of one run, since a run for each would take a transaction each. */
    private List<ResultRow> storm(int count) {
        List<CheckRow> checks = checks(count, "rows ");
        ResultRow first = result(checks.get(0), FAIL, 1);
        return store(checks.stream()
                .map(check -> {
                    ResultRow result = new ResultRow();
                    result.runId = first.runId;
                    result.taskId = -check.id;
                    result.datasetId = first.datasetId;
                    result.checkId = check.id;
                    result.executionDate = first.executionDate;
                    result.dimension = first.dimension;
                    result.unit = first.unit;
                    result.state = FAIL;
                    result.alertTag = first.alertTag;
                    result.createdAt = first.createdAt;
                    return result;
                })
                .toList());
    }
}
