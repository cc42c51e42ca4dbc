package dev.assay.master.overview;

import static dev.assay.master.Api.refused;
import static dev.assay.master.Api.unique;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.assay.master.Api;
import dev.assay.master.PlantedDataset;
import dev.assay.testkit.SettableClock;
import dev.assay.v1.DailyScore;
import dev.assay.v1.DatasetScore;
import dev.assay.v1.Dimension;
import dev.assay.v1.DimensionScore;
import dev.assay.v1.GetOverviewRequest;
import dev.assay.v1.Overview;
import dev.assay.v1.OverviewServiceGrpc;
import dev.assay.v1.StateCounts;
import io.grpc.Status;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class OverviewApiTest {
    @Inject
    Api api;

    @Inject
    SettableClock clock;

    // The overview sums up everything, so what earlier tests left behind must not count.
    @BeforeEach
    void forgetOtherTestsResults() {
        api.metadata().execute("DELETE FROM check_status");
    }

    @Test
    void systemWhereNothingWasJudgedHasNoScore() {
        Overview before = overview(0);
        try (PlantedDataset skipped = new PlantedDataset(api);
                PlantedDataset neverRun = new PlantedDataset(api)) {
            check(skipped, Dimension.ACCURACY, 5, "SKIPPED");
            neverRun.check("new", Dimension.ACCURACY, 5);

            Overview overview = overview(0);

            assertFalse(overview.hasScore());
            assertEquals(
                    StateCounts.newBuilder()
                            .setSkipped(1)
                            .setNotRun(before.getCheckStates().getNotRun() + 1)
                            .build(),
                    overview.getCheckStates());
            assertEquals(List.of(), overview.getWorstDatasetsList());
            assertEquals(before.getNotRunDatasetCount() + 1, overview.getNotRunDatasetCount());
            assertEquals(before.getActiveDatasetCount() + 2, overview.getActiveDatasetCount());
            assertEquals(before.getDataSourceCount() + 2, overview.getDataSourceCount());
            assertEquals(30, overview.getTrendCount());
        }
    }

    @Test
    void scoreIsWeightedAndErrorsCountAgainstIt() {
        try (PlantedDataset mixed = new PlantedDataset(api);
                PlantedDataset broken = new PlantedDataset(api);
                PlantedDataset healthy = new PlantedDataset(api)) {
            check(mixed, Dimension.ACCURACY, 6, "PASS");
            check(mixed, Dimension.ACCURACY, 2, "FAIL");
            check(mixed, Dimension.COMPLETENESS, 2, "WARN");
            check(mixed, Dimension.TIMELINESS, 9, "SKIPPED");
            mixed.check("new", Dimension.ACCURACY, 9);
            check(broken, Dimension.CONSISTENCY, 4, "ERROR");
            check(healthy, Dimension.COMPLETENESS, 2, "PASS");

            Overview overview = overview(0);

            assertEquals(50, overview.getScore());
            assertEquals(
                    List.of("COMPLETENESS 50.0", "ACCURACY 75.0", "CONSISTENCY 0.0", "TIMELINESS none"),
                    describe(overview.getDimensionsList()));
            assertEquals(
                    List.of(
                            DatasetScore.newBuilder()
                                    .setDatasetName(broken.name())
                                    .setScore(0)
                                    .setCheckStates(StateCounts.newBuilder().setError(1))
                                    .build(),
                            DatasetScore.newBuilder()
                                    .setDatasetName(mixed.name())
                                    .setScore(60)
                                    .setCheckStates(StateCounts.newBuilder()
                                            .setPass(1)
                                            .setFail(1)
                                            .setWarn(1)
                                            .setSkipped(1)
                                            .setNotRun(1))
                                    .build()),
                    overview.getWorstDatasetsList());
        }
    }

    @Test
    void trendAddsUpShardsAndLeavesGaps() {
        clock.set(Instant.parse("1999-03-03T23:59:59Z"));
        api.metadata().execute("""
                INSERT INTO daily_score (day, dimension, shard, passed_weight, total_weight) VALUES
                ('1999-02-28', 'ACCURACY', 0, 1, 1), ('1999-03-01', 'ACCURACY', 0, 1, 1),
                ('1999-03-01', 'ACCURACY', 1, 0, 3), ('1999-03-01', 'TIMELINESS', 0, 1, 1),
                ('1999-03-02', 'ACCURACY', 0, 0, 0), ('1999-03-03', 'ACCURACY', 0, 0, 2)""");

        List<DailyScore> trend = overview(3).getTrendList();

        assertEquals(
                List.of("1999-03-01 40.0", "1999-03-02 none", "1999-03-03 0.0"),
                trend.stream()
                        .map(day -> day.getDate() + " " + (day.hasScore() ? day.getScore() : "none"))
                        .toList());
        assertEquals(
                List.of("COMPLETENESS none", "ACCURACY 25.0", "CONSISTENCY none", "TIMELINESS 100.0"),
                describe(trend.get(0).getDimensionsList()));
    }

    @Test
    void trendIsAYearAtMost() {
        assertEquals(365, overview(365).getTrendCount());
        assertEquals(
                "days",
                refused(Status.Code.INVALID_ARGUMENT, () -> overview(366))
                        .get(0)
                        .getField());
    }

    private static void check(PlantedDataset dataset, Dimension dimension, int weight, String state) {
        dataset.insert("""
                check_status SET check_id = ?, dataset_id = ?, result_id = 0, state = ?, unit = 'UNIT_UNSPECIFIED',
                execution_date = NOW(), run_at = NOW()""", dataset.check(unique("check"), dimension, weight), dataset.id(), state);
    }

    private static List<String> describe(List<DimensionScore> scores) {
        return scores.stream()
                .map(score -> score.getDimension() + " " + (score.hasScore() ? score.getScore() : "none"))
                .toList();
    }

    private Overview overview(int days) {
        return api.admin(OverviewServiceGrpc::newBlockingStub)
                .getOverview(GetOverviewRequest.newBuilder().setDays(days).build());
    }
}
