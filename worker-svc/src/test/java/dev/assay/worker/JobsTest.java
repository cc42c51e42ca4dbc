package dev.assay.worker;

import static dev.assay.v1.Result.State.ERROR;
import static dev.assay.v1.Result.State.FAIL;
import static dev.assay.v1.Result.State.PASS;
import static dev.assay.v1.Result.State.SKIPPED;
import static dev.assay.v1.Result.State.WARN;
import static dev.assay.worker.LeaseServer.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.google.protobuf.util.Durations;
import dev.assay.testkit.TestServer;
import dev.assay.v1.CheckJob;
import dev.assay.v1.Column;
import dev.assay.v1.ColumnProfile;
import dev.assay.v1.DataSource;
import dev.assay.v1.ExplainChecksResponse;
import dev.assay.v1.Job;
import dev.assay.v1.LeaseKey;
import dev.assay.v1.Measurement;
import dev.assay.v1.Problem;
import dev.assay.v1.ProfileJob;
import dev.assay.v1.ReportRequest;
import dev.assay.v1.Result;
import dev.assay.v1.ScanSourceJob;
import dev.assay.v1.Table;
import dev.assay.v1.TaskOutcome;
import dev.assay.v1.TestConnectionJob;
import dev.assay.v1.TestConnectionResponse;
import dev.assay.v1.Unit;
import dev.assay.worker.lease.Master;
import dev.assay.worker.lease.Worker;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Clock;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Each kind of job, from its lease to its reports, on each engine. */
@ParameterizedClass
@EnumSource(
        value = TestServer.class,
        names = {"MYSQL", "POSTGRES"})
class JobsTest {
    private static final String BY_CITY = """
            group by:
              query: SELECT city, SUM(amount) AS total FROM orders WHERE %s GROUP BY city
              fields: [city]
              checks:
                - total > 0:
                    name: Total
            """;

    private static LeaseServer master;
    private static Worker worker;
    private static Shop shop;

    private final TestServer server;

    JobsTest(TestServer server) {
        this.server = server;
    }

    @BeforeAll
    static void start() {
        master = new LeaseServer();
        worker = Worker.start(new Master(master.address(), LeaseServer.TOKEN), "tested", 2, Clock.systemUTC());
    }

    @AfterAll
    static void stop() {
        worker.stop(Duration.ZERO);
        master.close();
    }

    @BeforeParameterizedClassInvocation
    static void open(TestServer server) {
        shop = new Shop(server);
    }

    @AfterParameterizedClassInvocation
    static void close() {
        shop.close();
    }

    @Test
    void aRunGivesEachTaskItsValueAndABrokenCheckSpoilsNoOther() {
        ReportRequest answer = master.execute(shop.run(
                "row_count = 3:\n  filter: day = '${ds}'",
                "missing_percent(邮箱):\n  warn: when > 10\n  fail: when between 50 and 100",
                "freshness(day) < 1h:\n  filter: id = 1",
                "row_count >",
                "max(no_such_column) > 0",
                "max(amount) > 0:\n  filter: id < 0"));

        assertThat(answer.hasFinished()).isTrue();
        List<Result> results = results(answer);
        assertThat(results)
                .extracting(Result::getState, Result::getResultValue, Result::getUnit)
                .containsExactly(
                        tuple(PASS, 3.0, Unit.UNIT_UNSPECIFIED),
                        tuple(WARN, 25.0, Unit.UNIT_PERCENT),
                        tuple(FAIL, 86_400_000.0, Unit.UNIT_MILLISECONDS),
                        tuple(ERROR, 0.0, Unit.UNIT_UNSPECIFIED),
                        tuple(ERROR, 0.0, Unit.UNIT_UNSPECIFIED),
                        tuple(SKIPPED, 0.0, Unit.UNIT_UNSPECIFIED));
        assertThat(results.get(0).getDetail().getSql()).contains("2026-03-02");
        assertThat(results.get(1).getDetail().getWarnBoundsList()).containsExactly(10.0);
        assertThat(results.get(1).getDetail().getFailBoundsList()).containsExactly(50.0, 100.0);
        assertThat(results.get(3).getReason()).startsWith("line 1, column ");
        assertThat(results.get(4).getReason()).contains("no_such_column");
        assertThat(results.get(5).hasResultValue()).isFalse();
    }

    @Test
    void checksWithHistoryAreJudgedAgainstTheLeasesAndReportWhatTheyMeasured() {
        CheckJob.Builder checks = shop.checks(
                "change percent for row_count < 50",
                BY_CITY.formatted("city = 'Berlin'").replace("total > 0", "change for total > -99"),
                "schema:\n  fail:\n    when schema changes: [column delete]",
                "group evolution:\n  query: SELECT DISTINCT city FROM orders\n  warn:\n    when groups change: any",
                "anomaly detection for max(no_such_column)");
        Measurement.Builder gone = Measurement.newBuilder()
                .addMembers(Measurement.Member.newBuilder().setName("gone"));
        List<String> segments = List.of("", "Total [Lima]", "", "");
        for (int index = 0; index < segments.size(); index++) {
            checks.getTasksBuilder(index)
                    .getHistoryBuilder()
                    .setVersion(7)
                    .addSeriesBuilder()
                    .setSegment(segments.get(index))
                    .addTimes(checks.getExecutionDate().getSeconds() - 86_400)
                    .addMeasurements(gone.setValue(2));
        }

        ReportRequest answer = master.execute(shop.job().setRunChecks(checks));

        List<Result> results = results(answer);
        assertThat(results)
                .extracting(Result::getSegment, Result::getState, Result::hasMeasurement)
                .containsExactly(
                        tuple("", FAIL, true),
                        tuple("Total [Lima]", FAIL, false),
                        tuple("Total [Berlin]", SKIPPED, true),
                        tuple("", FAIL, true),
                        tuple("", WARN, true),
                        tuple("", ERROR, false));
        assertThat(results.get(0))
                .extracting(Result::getResultValue, Result::getUnit, Result::getReason)
                .containsExactly(100.0, Unit.UNIT_PERCENT, "4 against 2 on 2026-03-01");
        assertThat(results.get(0).getDetail().getSql()).contains("COUNT(*)");
        assertThat(results.get(3).getMeasurement().getMembersCount()).isEqualTo(5);
        assertThat(answer.getTaskOutcomesList())
                .filteredOn(task -> task.getTaskId() == 1)
                .map(TaskOutcome::getHistoryVersion)
                .containsExactly(7L);
    }

    @Test
    void aRunThatPassesCostsOneReport() {
        LeaseKey key = master.lease(shop.run("row_count > 0", "sum(amount) = 65"));

        assertThat(results(master.awaitEnd(key))).extracting(Result::getState).containsExactly(PASS, PASS);
        assertThat(master.reports(key)).hasSize(1);
    }

    @Test
    void allGroupsOfATaskTravelTogetherAndNoGroupsIsSkipped() {
        ReportRequest answer =
                master.execute(shop.run(BY_CITY.formatted("city IS NOT NULL"), BY_CITY.formatted("id < 0")));

        assertThat(answer.getTaskOutcomesList())
                .extracting(TaskOutcome::getTaskId)
                .containsExactlyInAnyOrder(1L, 2L);
        assertThat(results(answer))
                .extracting(Result::getSegment, Result::getState)
                .containsExactlyInAnyOrder(
                        tuple("Total [上海]", PASS), tuple("Total [Berlin]", FAIL), tuple("", SKIPPED));
    }

    @Test
    void groupsThatRepeatALongQueryStillFitInOneReport() {
        String digits = "(SELECT 0 AS d UNION SELECT 1 UNION SELECT 2 UNION SELECT 3 UNION SELECT 4)";
        String check = """
                group by:
                  query: SELECT CONCAT(a.d, b.d, c.d) AS code, a.d + b.d + c.d AS total FROM %1$s a, %1$s b, %1$s c WHERE 'x' <> '%2$s'
                  fields: [code]
                  checks:
                    - total > 0
                """.formatted(digits, "y".repeat(20_000));

        List<Result> results = results(master.execute(shop.run(check)));

        assertThat(results).hasSize(125);
        assertThat(results)
                .filteredOn(result -> result.getState() == FAIL)
                .singleElement()
                .satisfies(failed -> assertThat(failed.getDetail().getSql()).contains("yyy"));
    }

    @Test
    void failingRowsComeMaskedUnlessTheSourceKeepsThem() {
        Job.Builder job = shop.run("invalid_count(amount) = 0:\n  valid min: 0");
        job.getRunChecksBuilder().getDatasetBuilder().addMaskedColumns("邮箱");

        ReportRequest answer = master.execute(job);
        job.getDataSourceBuilder().setCollectSamples(false);
        ReportRequest withoutSamples = master.execute(job);

        assertThat(answer.getTaskSamples(0).getSample().getRows(0).getCellsList())
                .extracting(cell -> cell.getText())
                .containsExactly("3", "***", "Berlin", "-5", "2026-03-02");
        assertThat(results(withoutSamples)).extracting(Result::getState).containsExactly(FAIL);
        assertThat(withoutSamples.getTaskSamplesList()).isEmpty();
    }

    @Test
    void aWrongPasswordIsAnErrorAtOnce() {
        Job.Builder job = shop.run("row_count > 0");
        job.getDataSourceBuilder().setPassword("not-the-password");

        ReportRequest answer = master.execute(job);

        assertThat(answer.hasFinished()).isTrue();
        assertThat(results(answer).get(0).getState()).isEqualTo(ERROR);
        assertThat(results(answer).get(0).getReason()).contains("password").doesNotContain("not-the-password");
        assertThat(test(job.getDataSourceBuilder()).getProblem().getReason())
                .isEqualTo(Problem.Reason.SOURCE_LOGIN_REFUSED);
    }

    @Test
    void aTimeOutIsAnErrorAndNotARetry() {
        Job.Builder job = shop.run(shop.slowCheck(60));
        job.getDataSourceBuilder().setQueryTimeout(Durations.fromSeconds(1));

        ReportRequest answer = master.execute(job);

        assertThat(answer.hasFinished()).isTrue();
        assertThat(results(answer).get(0).getState()).isEqualTo(ERROR);
        assertThat(results(answer).get(0).getReason()).contains("time-out");
    }

    @Test
    void anUnreachableSourceIsRetriedAndGivesNoResults() throws IOException {
        Job.Builder job = shop.run("row_count > 0", "duplicate_count(city) = 0");
        try (ServerSocket closed = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            job.getDataSourceBuilder().setHost("127.0.0.1").setPort(closed.getLocalPort());
        }

        ReportRequest answer = master.execute(job);

        assertThat(answer.getTaskOutcomesList()).isEmpty();
        assertThat(answer.getFailure().getIsRetryable()).isTrue();
        assertThat(answer.getFailure().getProblem().getMessage()).contains("Cannot reach 127.0.0.1");
        assertThat(test(job.getDataSourceBuilder()).getProblem().getReason())
                .isEqualTo(Problem.Reason.SOURCE_UNREACHABLE);
    }

    @Test
    void aQuickPartIsCheckpointedWhileASlowOneRunsUntilItsLeaseIsLost() {
        LeaseKey key = master.lease(shop.run("row_count > 0", shop.slowCheck(600)));
        await().until(() -> master.soFar(key).getTaskOutcomesCount() == 1 && shop.isSlowCheckRunning());

        master.lost.add(key);

        await().until(() -> !shop.isSlowCheckRunning() && master.credits.get() == 2);
        assertThat(master.reports(key)).hasSize(1);
        assertThat(results(master.soFar(key))).extracting(Result::getState).containsExactly(PASS);
    }

    @Test
    void aCrossCheckReadsTheOtherSource() {
        try (Shop other = new Shop(server == TestServer.MYSQL ? TestServer.POSTGRES : TestServer.MYSQL)) {
            other.database.execute("DELETE FROM orders WHERE id = 1");
            Job.Builder job = shop.run("row_count same as orders in copy")
                    .addOtherDataSources(other.source().setName("copy").addIncludeDbList(other.db()));

            assertThat(results(master.execute(job)))
                    .extracting(Result::getState, Result::getResultValue)
                    .containsExactly(tuple(FAIL, 1.0));
        }
    }

    @Test
    void aTriedCheckHasItsFailingRowsInside() {
        List<Result> results = master.execute(shop.job().setTryChecks(shop.checks("missing_count(邮箱) = 0", "nonsense")))
                .getOutput()
                .getResultsList();

        assertThat(results).extracting(Result::getState).containsExactly(FAIL, ERROR);
        assertThat(results.get(0).getDetail().getSample().getRows(0).getCells(1).hasText())
                .isFalse();
    }

    @Test
    void anExplanationSaysWhichChecksShareAStatement() {
        ExplainChecksResponse plan = master.execute(shop.job()
                        .setExplainChecks(
                                shop.checks("row_count > 0", "max(amount) < 9", "max(nope) < 9", "row_count >")))
                .getOutput()
                .getPlan();

        assertThat(plan.getStatementsList()).hasSize(1);
        assertThat(plan.getStatements(0).getCheckNamesList()).containsExactly("check 1", "check 2");
        assertThat(plan.getProblemsList())
                .extracting(problem -> problem.getArgumentsOrThrow("name"))
                .containsExactlyInAnyOrder("check 3", "check 4");
    }

    @Test
    void aProfileHidesMaskedColumns() {
        List<ColumnProfile> columns = master.execute(shop.job()
                        .setProfile(
                                ProfileJob.newBuilder().setDataset(shop.orders().addMaskedColumns("邮箱"))))
                .getOutput()
                .getProfile()
                .getColumnsList();

        assertThat(columns.get(1).getNullCount()).isEqualTo(1);
        assertThat(columns.get(3).getMin()).isEqualTo("-5");
        assertThat(columns.toString()).doesNotContain("example.com");
    }

    @Test
    void aConnectionTestListsTheDatabasesAndWarnsOfAnAccountThatCanWrite() {
        TestConnectionResponse found = test(shop.source());

        assertThat(found.hasProblem()).isFalse();
        assertThat(found.getDbNamesList()).contains(shop.db()).doesNotContain("information_schema");
        assertThat(found.getWarningsList())
                .extracting(Problem::getReason)
                .containsExactly(Problem.Reason.ACCOUNT_CAN_WRITE);
    }

    @Test
    void aScanTakesDbNameAloneAndElseTheIncludedLessTheExcluded() {
        String db = shop.db();
        String second = shop.database.name() + "_second";
        shop.database.execute("CREATE SCHEMA " + second, "CREATE VIEW " + second + ".answer AS SELECT 42 AS n");
        try {
            List<String> both = List.of(db, second);
            assertThat(scan(shop.source().addAllIncludeDbList(both)))
                    .extracting(Table::getDbName, Table::getTableName, Table::getIsView)
                    .containsExactly(tuple(db, "orders", false), tuple(second, "answer", true));
            assertThat(scan(shop.source().addAllIncludeDbList(both).addExcludeDbList(db)))
                    .extracting(Table::getTableName)
                    .containsExactly("answer");
            List<Table> named =
                    scan(shop.source().setDbName(db).addIncludeDbList(second).addExcludeDbList(db));
            assertThat(named).hasSize(1);
            assertThat(named.get(0).getColumnsList())
                    .extracting(Column::getName, Column::getKind, Column::getIsNullable)
                    .startsWith(tuple("id", Column.Kind.NUMBER, false), tuple("邮箱", Column.Kind.TEXT, true));
            List<String> others = test(shop.source()).getDbNamesList().stream()
                    .filter(name -> !name.equals(second))
                    .toList();
            assertThat(scan(shop.source().addAllExcludeDbList(others)))
                    .extracting(Table::getDbName)
                    .contains(second)
                    .doesNotContain(db, "information_schema", "mysql", "pg_catalog");
        } finally {
            shop.database.execute("DROP VIEW " + second + ".answer", "DROP SCHEMA " + second);
        }
    }

    @Test
    void aScanOfADatabaseThatDoesNotExistFailsAndNamesTheField() {
        for (DataSource.Builder source : List.of(
                shop.source().setDbName("no_such_db"),
                shop.source().addIncludeDbList(shop.db()).addIncludeDbList("no_such_db"))) {
            ReportRequest answer = master.execute(scanJob(source));

            assertThat(answer.getOutput().getTablesList()).isEmpty();
            assertThat(answer.getFailure().getIsRetryable()).isFalse();
            assertThat(answer.getFailure().getProblem().getMessage())
                    .startsWith((source.getDbName().isEmpty() ? "include_db_list" : "db_name") + " names 'no_such_db'");
            assertThat(test(source).getProblem()).isEqualTo(answer.getFailure().getProblem());
        }
    }

    private static Job.Builder scanJob(DataSource.Builder source) {
        return Job.newBuilder().setDataSource(source).setScanSource(ScanSourceJob.getDefaultInstance());
    }

    private static List<Table> scan(DataSource.Builder source) {
        ReportRequest answer = master.execute(scanJob(source));
        assertThat(answer.getFailure().getProblem().getMessage()).isEmpty();
        return answer.getOutput().getTablesList();
    }

    private static TestConnectionResponse test(DataSource.Builder source) {
        return master.execute(Job.newBuilder()
                        .setDataSource(source)
                        .setTestConnection(TestConnectionJob.getDefaultInstance()))
                .getOutput()
                .getConnection();
    }

    private static List<Result> results(ReportRequest answer) {
        return answer.getTaskOutcomesList().stream()
                .sorted(Comparator.comparing(TaskOutcome::getTaskId))
                .flatMap(outcome -> outcome.getResultsList().stream())
                .toList();
    }
}
