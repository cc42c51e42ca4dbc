package dev.assay.master.series;

import dev.assay.master.dispatch.DatasetJobs;
import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.v1.Result;
import dev.assay.v1.TaskDefinition;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Has workers try a rule on a dataset's past partitions. Call it outside any transaction. */
@ApplicationScoped
class PastPartitions {
    static final int MAX_PARTITIONS = 120;

    private static final int AT_ONCE = 4;
    private static final Duration TIME_LIMIT = Duration.ofSeconds(45);
    private static final String RULE = "rule";
    private static final TaskDefinition ROWS = TaskDefinition.newBuilder()
            .setCheckName("rows")
            .setCheckYml("row_count > 0")
            .build();

    private final DatasetJobs jobs;
    private final Clock clock;

    PastPartitions(DatasetJobs jobs, Clock clock) {
        this.jobs = jobs;
        this.clock = clock;
    }

    /**
     * The rule's results by date, for as many of {@code newestFirst} as time allows. The empty partitions before the
     * first that has rows are left out, since the table did not exist then.
     */
    Uni<SortedMap<Instant, List<Result>>> measure(DatasetRow dataset, String checkYml, List<Instant> newestFirst) {
        List<TaskDefinition> tasks = List.of(
                TaskDefinition.newBuilder()
                        .setCheckName(RULE)
                        .setCheckYml(checkYml)
                        .build(),
                ROWS);
        Instant deadline = clock.instant().plus(TIME_LIMIT);
        return Multi.createFrom()
                .iterable(newestFirst)
                .onItem()
                .transformToUni(date -> clock.instant().isAfter(deadline)
                        ? Uni.createFrom().<Map.Entry<Instant, List<Result>>>nullItem()
                        : jobs.tryChecks(dataset.datasetName, tasks, date.toString())
                                .map(output -> Map.entry(date, output.getResultsList())))
                .merge(AT_ONCE)
                .collect()
                .asList()
                .map(PastPartitions::sinceFirstRows);
    }

    private static SortedMap<Instant, List<Result>> sinceFirstRows(List<Map.Entry<Instant, List<Result>>> tried) {
        SortedMap<Instant, List<Result>> results = new TreeMap<>();
        tried.stream()
                .sorted(Map.Entry.comparingByKey())
                .dropWhile(partition -> named(ROWS.getCheckName(), partition.getValue()).stream()
                        .allMatch(rows -> rows.getState() == Result.State.FAIL))
                .forEach(partition -> results.put(partition.getKey(), named(RULE, partition.getValue())));
        return results;
    }

    private static List<Result> named(String checkName, List<Result> results) {
        return results.stream()
                .filter(result -> result.getCheckName().equals(checkName))
                .toList();
    }
}
