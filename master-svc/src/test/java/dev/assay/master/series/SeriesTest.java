package dev.assay.master.series;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.assay.master.Api;
import dev.assay.master.ShopFixture;
import dev.assay.master.rpc.Times;
import dev.assay.v1.AuthoringServiceGrpc;
import dev.assay.v1.BacktestRuleRequest;
import dev.assay.v1.BacktestRuleResponse;
import dev.assay.v1.BacktestRuleResponse.Basis;
import dev.assay.v1.Check;
import dev.assay.v1.Dataset;
import dev.assay.v1.GetHolidaysRequest;
import dev.assay.v1.GetResultRequest;
import dev.assay.v1.Holidays;
import dev.assay.v1.Lease;
import dev.assay.v1.ListResultsRequest;
import dev.assay.v1.MarkExpectedRequest;
import dev.assay.v1.Partitioning;
import dev.assay.v1.Problem;
import dev.assay.v1.Result;
import dev.assay.v1.ResultServiceGrpc;
import dev.assay.v1.SeriesServiceGrpc;
import dev.assay.v1.SetHolidaysRequest;
import dev.assay.v1.TriggerRunRequest;
import dev.assay.v1.TryCheckRequest;
import dev.assay.v1.TryCheckResponse;
import dev.assay.v1.UpdateCheckRequest;
import io.grpc.Status;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class SeriesTest extends ShopFixture {
    private static final String CHANGE = "change for row_count between -20 and 20";
    private static final String ANOMALY = "anomaly detection for row_count";
    private static final String SCHEMA = "schema:\n  fail:\n    when schema changes: any\n";
    private static final LocalDate FIRST = LocalDate.of(2026, 2, 18);

    @Inject
    StaleSeries staleSeries;

    @Test
    void datesThatEndInAnyOrderGiveTheSameResultsAndTheSameScore() {
        Check check = addCheck(orders, CHANGE);
        List<Double> values = List.of(100.0, 110.0, 50.0, 55.0, 60.0, 200.0);
        List<Integer> days = new ArrayList<>(IntStream.range(0, 6).boxed().toList());
        Collections.shuffle(days, new Random(3));
        for (List<Integer> together : List.of(days.subList(0, 3), days.subList(3, 6))) {
            together.forEach(day -> trigger(orders, "1997-01-0" + (day + 1)));
            List<Lease> leases = leases(3);
            for (Lease lease : List.of(leases.get(2), leases.get(0), leases.get(1))) {
                int day = MeasuringWorker.dateOf(lease).atZone(ZoneOffset.UTC).getDayOfMonth() - 1;
                measuring().answer(lease, values.get(day));
            }
        }

        assertThat(verdicts(check)).containsExactly("SKIPPED", "PASS 10", "FAIL -60", "PASS 5", "PASS 5", "FAIL 140");
        assertThat(checksOf(orders).get(0).getStatus().getResultValue()).isEqualTo(140);
        assertThat(
                        api.metadata()
                                .number(
                                        "SELECT SUM(passed_weight) / SUM(total_weight) FROM daily_score WHERE YEAR(day) = 1997"))
                .isEqualTo(0.6);
    }

    @Test
    void aRecheckJudgesTheNextDateAgainKeepsItsEarlierResultAndAlerts() {
        Check check = addCheck(orders, CHANGE);
        run(0, 100);
        run(1, 105);
        run(0, 10);

        assertThat(stored("result", "state, is_current, alert_tag"))
                .containsExactlyInAnyOrder("SKIPPED 0 NONE", "PASS 0 NONE", "FAIL 1 PENDING", "SKIPPED 1 NONE")
                .hasSize(4);
        Result again = api.admin(ResultServiceGrpc::newBlockingStub)
                .getResult(GetResultRequest.newBuilder()
                        .setId(results(check).get(1).getId())
                        .build());
        assertThat(again.getMeasurement().getValue()).isEqualTo(105);
        assertThat(again.getDetail().getComparedValue()).isEqualTo(10);
        assertThat(again.getDetail().getSql()).isEqualTo("SELECT 1");
    }

    @Test
    void aBackfillTeachesANewCheckAndPagesNobody() {
        Check check = addCheck(orders, ANOMALY);
        run(19, 400);
        assertThat(verdicts(check)).containsExactly("SKIPPED 400");

        backfill(19, SeriesTest::usual);

        Result newest = results(check).get(19);
        assertThat(newest.getState()).isEqualTo(Result.State.FAIL);
        assertThat(newest.getExpectedLower()).isBetween(700.0, 1000.0);
        assertThat(stored("result", "alert_tag")).containsOnly("NONE", "SUPPRESSED");
    }

    @Test
    void aBackfillThatStallsIsCaughtUpWith() {
        Check check = addCheck(orders, CHANGE);
        run(1, 100);
        triggerBackfill(-1, 0);
        List<Lease> leases = leases(2);
        leases.sort(Comparator.comparing(MeasuringWorker::dateOf));
        measuring().answer(leases.get(1), 95);
        assertThat(verdicts(check)).containsExactly("SKIPPED", "SKIPPED");

        clock.advance(Duration.ofMinutes(1));
        complete(staleSeries.runOnce());

        assertThat(verdicts(check)).containsExactly("SKIPPED", "PASS 5");
    }

    @Test
    void aSchemaIsComparedWithTheLatestRunWhateverItsDate() {
        addCheck(orders, SCHEMA);

        runColumns(1, "id");
        runColumns(1, "id", "added");
        runColumns(0, "id", "added");
        runColumns(2, "id", "added");

        assertThat(stored("result", "state")).containsExactly("SKIPPED", "FAIL", "PASS", "PASS");
    }

    @Test
    void aSchemaChangeFailsItsDateUntilItIsUndone() {
        addCheck(orders, SCHEMA);
        runColumns(0, "id", "email");

        runColumns(1, "id");
        runColumns(1, "id");
        runColumns(1, "id", "email");

        assertThat(stored("result", "state")).containsExactly("SKIPPED", "FAIL", "FAIL", "PASS");
    }

    @Test
    void aBackfillLeavesASchemaChangeForTheNextRunToTell() {
        addCheck(orders, SCHEMA);
        runColumns(1, "id");

        triggerBackfill(0, 1);
        leases(2).forEach(lease -> measuring().answerColumns(lease, "id", "added"));
        runColumns(2, "id", "added");

        assertThat(stored("result", "state, alert_tag"))
                .containsExactly("SKIPPED NONE", "FAIL SUPPRESSED", "FAIL SUPPRESSED", "FAIL PENDING");
    }

    @Test
    void historyOutlivesANewThresholdButNotANewMetric() {
        Check check = addCheck(
                Check.newBuilder().setDatasetName(orders).setCheckName("volume").setCheckYml(CHANGE));
        run(0, 100);
        edit(check, "change percent for row_count < 1");
        trigger(orders, FIRST.plusDays(1).toString());
        Lease lease = worker.lease();
        assertThat(lease.getJob().getRunChecks().getTasks(0).getHistory().getTimesList())
                .hasSize(1);
        measuring().answer(lease, 110);
        edit(check, "change for sum(id) < 1");
        run(2, 5000);

        assertThat(verdicts(check)).containsExactly("SKIPPED", "FAIL 10", "SKIPPED");
    }

    @Test
    void aSegmentThatAnEarlierDateTurnsOutToHaveHadHasVanished() {
        Check check = addCheck(orders, """
                group by:
                  query: SELECT email, COUNT(*) AS n FROM orders GROUP BY email
                  fields: [email]
                  checks:
                    - change for n < 5:
                        name: Orders
                """);
        trigger(orders, "2026-03-02");
        measuring().answer(worker.lease(), Map.of("Orders [a]", 10.0));
        trigger(orders, "2026-03-01");
        measuring().answer(worker.lease(), Map.of("Orders [a]", 9.0, "Orders [b]", 7.0));

        assertThat(results(check).subList(2, 4))
                .extracting(Result::getSegment, Result::getState)
                .containsExactlyInAnyOrder(
                        tuple("Orders [a]", Result.State.PASS), tuple("Orders [b]", Result.State.FAIL));
    }

    @Test
    void aPointThatIsExpectedOrOnAHolidayStopsFailingUntilThatIsTakenBack() {
        Check check = addCheck(orders, ANOMALY);
        backfill(16, SeriesTest::usual);
        run(16, 400);
        long failed = results(check).get(16).getId();

        long marked = series().markExpected(
                        MarkExpectedRequest.newBuilder().setResultId(failed).build())
                .getResultId();
        assertThat(results(check).get(16))
                .extracting(Result::getId, Result::getState, Result::getIsExpected, Result::getAlertTag)
                .containsExactly(marked, Result.State.PASS, true, Result.AlertTag.PENDING);
        assertThat(series().markExpected(MarkExpectedRequest.newBuilder()
                                .setResultId(marked)
                                .setUndo(true)
                                .build())
                        .getResultId())
                .isEqualTo(results(check).get(16).getId());
        assertThat(verdicts(check)).endsWith("FAIL 400");

        assertThat(holidays("2026/3/6", "20260306", "2026-10-01")).containsExactly("2026-03-06", "2026-10-01");
        assertThat(verdicts(check)).endsWith("SKIPPED 400");
        assertThat(holidays()).isEmpty();
        assertThat(verdicts(check)).endsWith("FAIL 400");
        assertThat(Api.refused(Status.Code.INVALID_ARGUMENT, () -> holidays("2026-10-01", "1/2/2026")))
                .extracting(Problem::getField)
                .containsExactly("dates[1]");
    }

    @Test
    void anUnsavedRuleIsTriedOnWhatAnotherCheckMeasuredOfItsMetric() {
        Check plain = addCheck(orders, "row_count > 0");
        backfill(20, day -> day == 17 ? 400 : usual(day));

        assertThat(backtest("row_count > 500").getNote()).isEqualTo("This would have fired 1 time in 20 days");
        assertThat(backtest("change percent for row_count between -20 and 20").getFiredCount())
                .isEqualTo(2);
        assertThat(backtest(ANOMALY))
                .extracting(
                        BacktestRuleResponse::getBasis,
                        BacktestRuleResponse::getFiredCount,
                        BacktestRuleResponse::getJudgedCount)
                .containsExactly(Basis.STORED, 1, 6);
        assertThat(backtest("sum(id) > 0").getBasis()).isEqualTo(Basis.NO_HISTORY);
        Api.refused(Status.Code.INVALID_ARGUMENT, () -> backtest("row_count >"));
        MarkExpectedRequest mark = MarkExpectedRequest.newBuilder()
                .setResultId(results(plain).get(0).getId())
                .build();
        Api.refused(
                Status.Code.FAILED_PRECONDITION,
                () -> assertThat(series().markExpected(mark)).isNull());

        TryCheckRequest trial = TryCheckRequest.newBuilder()
                .setDatasetName(orders)
                .setCheckYml(ANOMALY)
                .build();
        CompletableFuture<TryCheckResponse> tried = CompletableFuture.supplyAsync(
                () -> api.admin(AuthoringServiceGrpc::newBlockingStub).tryCheck(trial));
        measuring().answerTrial(worker.lease(), 300);
        assertThat(tried.join().getResults(0).getState()).isEqualTo(Result.State.FAIL);
    }

    @Test
    void aPartitionedDatasetWithoutHistoryIsMeasuredFromItsFirstRows() {
        assertThat(updateOrders(Dataset.newBuilder()
                                .setPartitioning(Partitioning.newBuilder().setColumn("id")))
                        .hasPartitioning())
                .isTrue();
        CompletableFuture<BacktestRuleResponse> answer =
                CompletableFuture.supplyAsync(() -> series().backtestRule(BacktestRuleRequest.newBuilder()
                        .setDatasetName(orders)
                        .setCheckYml("row_count > 500")
                        .setDays(5)
                        .build()));
        Map<Integer, Double> rowsByDay = Map.of(7, 900.0, 8, 400.0, 9, 900.0);
        for (int partition = 0; partition < 5; partition++) {
            Lease lease = worker.lease();
            Instant date = Times.instant(lease.getJob().getTryChecks().getExecutionDate());
            measuring()
                    .answerTrial(
                            lease,
                            rowsByDay.getOrDefault(date.atZone(ZoneOffset.UTC).getDayOfMonth(), 0.0));
        }

        assertThat(answer.join())
                .extracting(BacktestRuleResponse::getBasis, BacktestRuleResponse::getNote)
                .containsExactly(Basis.MEASURED, "This would have fired 1 time in 3 days");
    }

    private static double usual(int day) {
        return 1000 + day * 37 % 23;
    }

    private MeasuringWorker measuring() {
        return new MeasuringWorker(worker);
    }

    private SeriesServiceGrpc.SeriesServiceBlockingStub series() {
        return api.admin(SeriesServiceGrpc::newBlockingStub);
    }

    // Asked for together, they share the source's connections.
    private List<Lease> leases(int count) {
        worker.grant(count);
        return Stream.generate(worker::next).limit(count).collect(Collectors.toCollection(ArrayList::new));
    }

    private void run(int day, double value) {
        trigger(orders, FIRST.plusDays(day).toString());
        measuring().answer(worker.lease(), value);
    }

    private void runColumns(int day, String... columns) {
        trigger(orders, FIRST.plusDays(day).toString());
        measuring().answerColumns(worker.lease(), columns);
    }

    private void triggerBackfill(int from, int to) {
        assertThat(runs.triggerRun(TriggerRunRequest.newBuilder()
                                .setDatasetName(orders)
                                .setFromDate(FIRST.plusDays(from).toString())
                                .setToDate(FIRST.plusDays(to).toString())
                                .build())
                        .getRunsList())
                .hasSize(to - from + 1);
    }

    private void backfill(int days, IntToDoubleFunction value) {
        triggerBackfill(0, days - 1);
        for (int done = 0; done < days; done++) {
            Lease lease = worker.lease();
            LocalDate date = LocalDate.ofInstant(MeasuringWorker.dateOf(lease), ZoneOffset.UTC);
            measuring().answer(lease, value.applyAsDouble((int) ChronoUnit.DAYS.between(FIRST, date)));
        }
    }

    private void edit(Check check, String checkYml) {
        assertThat(checks.updateCheck(UpdateCheckRequest.newBuilder()
                                .setId(check.getId())
                                .setCheck(Check.newBuilder().setCheckYml(checkYml))
                                .setUpdateMask(mask("check_yml"))
                                .build())
                        .getCheckYml())
                .isEqualTo(checkYml);
    }

    private List<String> holidays(String... dates) {
        Holidays set = series().setHolidays(SetHolidaysRequest.newBuilder()
                .setDatasetName(orders)
                .addAllDates(List.of(dates))
                .build());
        assertThat(series().getHolidays(GetHolidaysRequest.newBuilder()
                        .setDatasetName(orders)
                        .build()))
                .isEqualTo(set);
        return set.getDatesList();
    }

    private BacktestRuleResponse backtest(String checkYml) {
        return series().backtestRule(BacktestRuleRequest.newBuilder()
                .setDatasetName(orders)
                .setCheckYml(checkYml)
                .build());
    }

    /** The current ones, oldest first. */
    private List<Result> results(Check check) {
        return api
                .admin(ResultServiceGrpc::newBlockingStub)
                .listResults(ListResultsRequest.newBuilder()
                        .setCheckId(check.getId())
                        .build())
                .getResultsList()
                .stream()
                .sorted(Comparator.comparingLong(
                        result -> result.getExecutionDate().getSeconds()))
                .toList();
    }

    private List<String> verdicts(Check check) {
        return results(check).stream()
                .map(result ->
                        result.getState() + (result.hasResultValue() ? " " + (long) result.getResultValue() : ""))
                .toList();
    }
}
