package dev.assay.master.retention;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.master.ShopFixture;
import dev.assay.v1.Result;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class RetentionTest extends ShopFixture {
    @Inject
    Retention retention;

    @Test
    void nothingIsDeletedUnlessAnAgeIsSet() {
        addCheck(orders, "row_count > 0");
        run("2026-03-01", Result.State.PASS);
        run("2026-03-02", Result.State.PASS);
        clock.advance(Duration.ofDays(10_000));

        complete(retention.runOnce());

        assertThat(days("result")).containsExactly("1", "2");
    }

    @Test
    void oldRunsGoWholeButTheNewestResultAndTheScoresStay() {
        longAgo();
        addCheck(orders, "row_count > 0");
        addCheck(orders, "row_count > 1");
        run("2001-03-03", Result.State.PASS);
        run("2001-03-01", Result.State.PASS);
        run("2001-03-03", Result.State.PASS);
        trigger(orders, "2001-03-02");
        double scores = api.metadata().number("SELECT SUM(total_weight) FROM daily_score");

        deleteAllSoFar();

        assertThat(stored("run", "DAY(execution_date), generation")).containsExactly("3 2", "2 1");
        assertThat(stored("task", "state")).containsExactly("SUCCESS", "SUCCESS", "QUEUED", "QUEUED");
        assertThat(days("result")).containsExactly("3", "3");
        assertThat(api.metadata().number("SELECT SUM(total_weight) FROM daily_score"))
                .isEqualTo(scores);
    }

    @Test
    void aResultIsKeptWhileItIsYoungOrAnAlertOrAnIncidentNeedsIt() {
        longAgo();
        long check = addCheck(orders, "row_count > 0").getId();
        run("2001-03-09", Result.State.PASS);
        IntStream.rangeClosed(1, 4).forEach(day -> run("2001-03-0" + day, Result.State.FAIL));
        Instant cutoff = clock.instant().plusSeconds(1);
        clock.advance(Duration.ofDays(1));
        run("2001-03-05", Result.State.PASS);
        String ofDay = " WHERE check_id = " + check + " AND DAY(execution_date) ";
        api.metadata()
                .execute(
                        "UPDATE result SET awaits_monitor = FALSE, alert_tag = 'SENT'" + ofDay + "IN (2, 3, 4)",
                        "INSERT INTO delivery (destination, kind, result_id, idempotency_key, state, attempts, last_error, created_at)"
                                + " SELECT 'ops', 'FAILURE', id, UUID(), 'PENDING', 0, '', created_at FROM result"
                                + ofDay + "= 2",
                        "INSERT INTO incident (dataset_id, check_id, state, last_result_id, opened_at)"
                                + " SELECT dataset_id, check_id, 'OPEN', id, created_at FROM result" + ofDay + "= 4");

        complete(retention.deleteBefore(cutoff));
        assertThat(days("result")).containsExactly("9", "1", "2", "3", "4", "5");

        api.metadata()
                .execute("UPDATE incident SET state = 'RESOLVED', resolved_at = opened_at WHERE check_id = " + check);
        complete(retention.deleteBefore(cutoff));
        assertThat(days("result")).containsExactly("9", "1", "2", "5");
        assertThat(stored("incident", "state")).isEmpty();
    }

    @Test
    void theFailureOfAKnownPartitionIsKeptForItsCalendar() {
        longAgo();
        long check = addCheck(orders, "row_count > 0").getId();
        IntStream.rangeClosed(1, 3).forEach(day -> run("2001-03-0" + day, Result.State.FAIL));
        api.metadata().execute("UPDATE result SET awaits_monitor = FALSE, alert_tag = 'SENT'", """
                INSERT INTO dataset_partition (dataset_id, partition_name, row_count, is_processed, state, execution_date)
                SELECT dataset_id, '2001-03-01', 1, TRUE, 'OK', '2001-03-01' FROM dataset_check WHERE id =\s""" + check);

        deleteAllSoFar();

        assertThat(days("result")).containsExactly("1", "3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-1", "30d", "1.5", "99999"})
    void anAgeThatIsNotANumberOfDaysIsRefused(String days) {
        assertThatThrownBy(() -> Retention.parseDays(days)).hasMessageContaining("ASSAY_RETENTION_DAYS");
    }

    // Before all other tests' records, which share the database. The walk ends at a page of young runs.
    private void longAgo() {
        clock.set(Instant.parse("2001-03-10T12:00:00Z"));
        api.metadata().execute("DELETE FROM result", "DELETE FROM run");
    }

    private void deleteAllSoFar() {
        complete(retention.deleteBefore(clock.instant().plusSeconds(1)));
    }

    private void run(String date, Result.State state) {
        trigger(orders, date);
        worker.finish(worker.lease(), state, 1);
    }

    private List<String> days(String table) {
        return stored(table, "DAY(execution_date)");
    }
}
