package dev.assay.master.dispatch;

import static dev.assay.master.ScriptedWorker.outcome;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.google.protobuf.Empty;
import dev.assay.master.ShopFixture;
import dev.assay.v1.Check;
import dev.assay.v1.DataSource;
import dev.assay.v1.GetResultRequest;
import dev.assay.v1.Lease;
import dev.assay.v1.ReportRequest;
import dev.assay.v1.Result;
import dev.assay.v1.ResultServiceGrpc;
import dev.assay.v1.TaskOutcome;
import io.quarkus.test.junit.QuarkusTest;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class GroupCommitTest extends ShopFixture {
    @Test
    void runsOfOneCheckThatEndTogetherSeeEachOther() {
        Check check = addCheck(orders, "row_count > 0");
        List<Lease> leases = lease("2026-03-02", "2026-03-02", "2026-03-01", "2026-03-03");

        assertThat(worker.stream(
                        ending(leases.get(3), Result.State.WARN),
                        ending(leases.get(1), Result.State.PASS),
                        ending(leases.get(0), Result.State.FAIL),
                        ending(leases.get(2), Result.State.PASS)))
                .containsExactly(true, true, true, true);

        assertThat(stored("result", "DAY(execution_date), state, is_current"))
                .containsExactlyInAnyOrder("2 FAIL 0", "2 PASS 1", "1 PASS 1", "3 WARN 1");
        assertThat(api.metadata()
                        .column(
                                "SELECT r.state FROM check_status s JOIN result r ON r.id = s.result_id WHERE s.check_id = "
                                        + check.getId()))
                .containsExactly("WARN");
        assertThat(jobCount("TRUE")).isZero();
    }

    @Test
    void aStaleAMalformedAndAnUnstorableReportSpoilNoOther() {
        long check = addCheck(orders, "row_count > 0").getId();
        List<Lease> leases = lease("2026-03-01", "2026-03-02", "2026-03-03", "2026-03-04", "2026-03-05");
        ReportRequest.Builder stale = ending(leases.get(0), Result.State.PASS);
        stale.getKeyBuilder().setFencingToken(99);
        ReportRequest.Builder malformed = ending(leases.get(1), Result.State.PASS);
        malformed.getTaskOutcomesBuilder(0).addStatementIndexes(7);
        api.metadata()
                .execute("CREATE TRIGGER refuse_one BEFORE INSERT ON result FOR EACH ROW" + " IF NEW.check_id = "
                        + check + " AND DAY(NEW.execution_date) = 4 THEN SIGNAL SQLSTATE '45000'; END IF");
        try {
            assertThat(worker.stream(
                            stale,
                            malformed,
                            ending(leases.get(2), Result.State.PASS),
                            ending(leases.get(3), Result.State.PASS),
                            ending(leases.get(4), Result.State.PASS)))
                    .containsExactly(false, false, true, false, true);
        } finally {
            api.metadata().execute("DROP TRIGGER refuse_one");
        }

        assertThat(stored("task", "state")).containsExactly("RUNNING", "RUNNING", "SUCCESS", "RUNNING", "SUCCESS");
    }

    @Test
    void aReportThatIsRepeatedInOneBatchIsStoredOnce() {
        addCheck(orders, "row_count > 0");
        ReportRequest.Builder report =
                ending(lease("").get(0), Result.State.PASS).clearFinished();

        assertThat(worker.stream(report, report)).containsExactly(true, true);

        assertThat(stored("result", "state")).containsExactly("PASS");
    }

    @Test
    void aLockedDatasetHoldsUpOnlyItsOwnReport() throws SQLException {
        String customers = source + ".shop.customers";
        addCheck(orders, "row_count > 0");
        addCheck(customers, "row_count > 0");
        Lease blocked = lease("").get(0);
        trigger(customers, "");
        Lease free = worker.lease();

        try (Connection connection = api.metadata().connect();
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            statement.execute(
                    "SELECT id FROM dataset WHERE id = " + dataset(orders).getId() + " FOR UPDATE");
            worker.sendOnStream(ending(blocked, Result.State.PASS), ending(free, Result.State.PASS));
            assertThat(worker.receipt().getKey()).isEqualTo(free.getKey());
        }

        assertThat(worker.receipt().getIsStored()).isTrue();
        assertThat(stored("task", "state")).containsExactly("SUCCESS");
    }

    @ParameterizedTest
    @ValueSource(strings = {"it's", "\\'); DROP TABLE result; -- ", "订单 \uD83D\uDE00\n\u0000", "? :ids $1 %s", ""})
    void textComesBackAsItWasReportedAndSoDoesSqlThatIsSentOnce(String text) {
        addCheck(orders, "row_count > 0");
        Lease lease = lease("").get(0);
        TaskOutcome.Builder outcome = TaskOutcome.newBuilder()
                .setTaskId(lease.getJob().getRunChecks().getTasks(0).getTaskId());
        for (int index : List.of(0, 1, 1)) {
            outcome.addStatementIndexes(index)
                    .addResultsBuilder()
                    .setState(Result.State.ERROR)
                    .setSegment(text + outcome.getResultsCount())
                    .setReason(text);
        }

        worker.send(worker.about(lease)
                .addStatements("own " + text)
                .addStatements("shared " + text)
                .addTaskOutcomes(outcome));

        ResultServiceGrpc.ResultServiceBlockingStub results = api.admin(ResultServiceGrpc::newBlockingStub);
        assertThat(stored("result", "id").stream()
                        .map(id -> results.getResult(GetResultRequest.newBuilder()
                                .setId(Long.parseLong(id))
                                .build())))
                .extracting(
                        Result::getSegment,
                        Result::getReason,
                        result -> result.getDetail().getSql())
                .containsExactly(
                        tuple(text + 1, text, "own " + text),
                        tuple(text + 2, text, "shared " + text),
                        tuple(text + 3, text, "shared " + text));
        assertThat(stored("task", "error")).containsExactly(text);
    }

    private List<Lease> lease(String... dates) {
        updateSource(DataSource.newBuilder().setMaxConcurrency(100));
        return Stream.of(dates)
                .map(date -> {
                    trigger(orders, date);
                    return worker.lease();
                })
                .toList();
    }

    private ReportRequest.Builder ending(Lease lease, Result.State state) {
        return worker.about(lease)
                .addTaskOutcomes(outcome(lease.getJob().getRunChecks().getTasks(0), state, 1))
                .setFinished(Empty.getDefaultInstance());
    }
}
