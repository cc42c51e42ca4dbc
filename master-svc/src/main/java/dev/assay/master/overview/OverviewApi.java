package dev.assay.master.overview;

import dev.assay.master.rpc.Problems;
import dev.assay.metadata.database.Transactions;
import dev.assay.metadata.score.ScoreReader;
import dev.assay.metadata.score.ScoreReader.Day;
import dev.assay.metadata.score.ScoreReader.Inventory;
import dev.assay.metadata.score.ScoreReader.Share;
import dev.assay.v1.DailyScore;
import dev.assay.v1.DatasetScore;
import dev.assay.v1.Dimension;
import dev.assay.v1.DimensionScore;
import dev.assay.v1.GetOverviewRequest;
import dev.assay.v1.Overview;
import dev.assay.v1.OverviewService;
import io.quarkus.grpc.GrpcService;
import io.smallrye.mutiny.Uni;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The RPC that sums up all checks. */
@GrpcService
public class OverviewApi implements OverviewService {
    private static final int DEFAULT_DAYS = 30;
    private static final int MAX_DAYS = 365;
    private static final int WORST_DATASETS = 10;
    private static final List<Dimension> DIMENSIONS =
            List.of(Dimension.COMPLETENESS, Dimension.ACCURACY, Dimension.CONSISTENCY, Dimension.TIMELINESS);

    private final ScoreReader scores;
    private final Transactions transactions;
    private final Clock clock;

    OverviewApi(ScoreReader scores, Transactions transactions, Clock clock) {
        this.scores = scores;
        this.transactions = transactions;
        this.clock = clock;
    }

    @Override
    public Uni<Overview> getOverview(GetOverviewRequest request) {
        Problems problems = new Problems();
        problems.range("days", request.getDays(), 0, MAX_DAYS);
        problems.throwIfAny();
        LocalDate today = LocalDate.ofInstant(clock.instant(), ZoneOffset.UTC);
        LocalDate first = today.minusDays((request.getDays() == 0 ? DEFAULT_DAYS : request.getDays()) - 1L);
        return transactions.run(() -> {
            Overview.Builder overview = Overview.newBuilder();
            return scores.byDimension()
                    .invoke(shares -> addScores(overview, shares))
                    .chain(() -> scores.worstDatasets(WORST_DATASETS))
                    .invoke(shares -> addWorst(overview, shares))
                    .chain(() -> scores.days(first, today))
                    .invoke(days -> addTrend(overview, days, first, today))
                    .chain(scores::inventory)
                    .map(inventory -> withInventory(overview, inventory));
        });
    }

    private static void addScores(Overview.Builder overview, List<Share<Dimension>> shares) {
        Scores.of(shares).ifPresent(overview::setScore);
        overview.setCheckStates(Scores.counts(shares));
        for (Dimension dimension : DIMENSIONS) {
            List<Share<Dimension>> own =
                    shares.stream().filter(share -> share.group() == dimension).toList();
            DimensionScore.Builder score =
                    overview.addDimensionsBuilder().setDimension(dimension).setCheckStates(Scores.counts(own));
            Scores.of(own).ifPresent(score::setScore);
        }
    }

    private static void addWorst(Overview.Builder overview, List<Share<String>> shares) {
        shares.stream()
                .collect(Collectors.groupingBy(Share::group, LinkedHashMap::new, Collectors.toList()))
                .forEach((name, own) -> {
                    DatasetScore.Builder score = overview.addWorstDatasetsBuilder()
                            .setDatasetName(name)
                            .setCheckStates(Scores.counts(own));
                    Scores.of(own).ifPresent(score::setScore);
                });
    }

    // A day without results is listed without a score, so that a chart shows the gap.
    private static void addTrend(Overview.Builder overview, List<Day> days, LocalDate first, LocalDate last) {
        Map<LocalDate, List<Day>> byDate = days.stream().collect(Collectors.groupingBy(Day::date));
        first.datesUntil(last.plusDays(1)).forEach(date -> {
            List<Day> own = byDate.getOrDefault(date, List.of());
            DailyScore.Builder daily = overview.addTrendBuilder().setDate(date.toString());
            Scores.ofDays(own).ifPresent(daily::setScore);
            for (Dimension dimension : DIMENSIONS) {
                DimensionScore.Builder score = daily.addDimensionsBuilder().setDimension(dimension);
                Scores.ofDays(own.stream()
                                .filter(day -> day.dimension() == dimension)
                                .toList())
                        .ifPresent(score::setScore);
            }
        });
    }

    private static Overview withInventory(Overview.Builder overview, Inventory inventory) {
        return overview.setDataSourceCount(inventory.dataSources())
                .setDatasetCount(inventory.datasets())
                .setActiveDatasetCount(inventory.activeDatasets())
                .setNotRunDatasetCount(inventory.activeDatasetsNotRun())
                .build();
    }
}
