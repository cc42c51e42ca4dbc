package dev.assay.master.dispatch;

import dev.assay.master.catalog.DatasetMessages;
import dev.assay.master.catalog.Datasets;
import dev.assay.master.check.CheckInspector;
import dev.assay.master.partition.PartitionRuns;
import dev.assay.master.run.RunDates;
import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.metadata.database.Transactions;
import dev.assay.v1.CheckJob;
import dev.assay.v1.Job;
import dev.assay.v1.JobOutput;
import dev.assay.v1.ProfileJob;
import dev.assay.v1.TaskDefinition;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** Has a worker try, explain or profile on one dataset, and waits. Call it outside any transaction. */
@ApplicationScoped
public class DatasetJobs {
    private static final String FIELD = "dataset_name";

    private final Transactions transactions;
    private final Datasets datasets;
    private final JobMessages messages;
    private final QueriedMasks masks;
    private final AwaitedJobs jobs;
    private final Clock clock;

    DatasetJobs(
            Transactions transactions,
            Datasets datasets,
            JobMessages messages,
            QueriedMasks masks,
            AwaitedJobs jobs,
            Clock clock) {
        this.transactions = transactions;
        this.datasets = datasets;
        this.messages = messages;
        this.masks = masks;
        this.jobs = jobs;
        this.clock = clock;
    }

    /** {@code date} is as in a manual run. */
    public Uni<JobOutput> tryChecks(String datasetName, List<TaskDefinition> checks, String date) {
        return ask(datasetName, checks, (job, dataset) -> job.setTryChecks(checkJob(dataset, checks, date)));
    }

    public Uni<JobOutput> explain(String datasetName, List<TaskDefinition> checks) {
        return ask(datasetName, checks, (job, dataset) -> job.setExplainChecks(checkJob(dataset, checks, "")));
    }

    public Uni<JobOutput> profile(String datasetName) {
        return ask(
                datasetName,
                List.of(),
                (job, dataset) -> job.setProfile(ProfileJob.newBuilder().setDataset(DatasetMessages.brief(dataset))));
    }

    private Uni<JobOutput> ask(
            String datasetName, List<TaskDefinition> checks, BiFunction<Job.Builder, DatasetRow, Job.Builder> kind) {
        return transactions
                .run(() -> datasets.require(FIELD, datasetName)
                        .chain(dataset -> datasets.requireActiveSource(dataset)
                                .chain(source -> messages.on(source, otherSources(dataset, checks)))
                                .map(job -> kind.apply(job, dataset))
                                .chain(job -> job.hasTryChecks()
                                        ? masks.addTo(job.getTryChecks(), dataset.dataSourceId)
                                                .map(job::setTryChecks)
                                        : Uni.createFrom().item(job))
                                .map(Job.Builder::build)))
                .chain(jobs::ask)
                .map(answer -> answer.orRefuse(FIELD));
    }

    private CheckJob.Builder checkJob(DatasetRow dataset, List<TaskDefinition> checks, String date) {
        Instant now = clock.instant();
        return JobMessages.checks(dataset, new RunDates(PartitionRuns.intervals(dataset), now).one("date", date), now)
                .addAllTasks(checks);
    }

    private static Set<String> otherSources(DatasetRow dataset, List<TaskDefinition> checks) {
        return checks.stream()
                .flatMap(check -> CheckInspector.inspect(check.getCheckYml(), dataset).otherSourceNames().stream())
                .collect(Collectors.toSet());
    }
}
