package dev.assay.worker.job;

import com.google.protobuf.Timestamp;
import dev.assay.engine.check.Check;
import dev.assay.engine.check.Suite;
import dev.assay.engine.scan.LateDataOptions;
import dev.assay.engine.scan.Scan;
import dev.assay.engine.scan.ScanOptions;
import dev.assay.engine.sodacl.StoredCheck;
import dev.assay.engine.sodacl.Variables;
import dev.assay.engine.yaml.InvalidInput;
import dev.assay.engine.yaml.Problem;
import dev.assay.v1.CheckJob;
import dev.assay.v1.Dataset;
import dev.assay.v1.Partitioning;
import dev.assay.v1.TaskDefinition;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;

/** The tasks of a job, read into one scan. A task that does not parse stays out of it, and spoils no other. */
final class JobChecks {
    /** A task whose {@code check_yml} does not parse. */
    record Broken(TaskDefinition task, Problem problem) {}

    /** A task and the check that it runs. */
    record Parsed(TaskDefinition task, Check check) {}

    private final List<Parsed> parsed = new ArrayList<>();
    private final List<Broken> broken = new ArrayList<>();
    private final List<TaskDefinition> tasks;
    private final Scan scan;
    private final ZoneId zone;
    private final Instant executionDate;
    private final boolean collectsSamples;

    JobChecks(CheckJob job, Sources sources, boolean collectsSamples, Clock clock) {
        Dataset dataset = job.getDataset();
        this.executionDate = instant(job.getExecutionDate());
        this.zone = dataset.getTimeZone().isEmpty() ? ZoneOffset.UTC : ZoneId.of(dataset.getTimeZone());
        Variables variables = PartitionRun.variables(
                Variables.forRun(executionDate, instant(job.getDataIntervalEnd()), instant(job.getNow()), zone),
                job,
                sources);
        for (TaskDefinition task : job.getTasksList()) {
            try {
                parsed.add(new Parsed(
                        task,
                        StoredCheck.parse(task.getCheckYml(), dataset.getDbName(), dataset.getTableName(), variables)));
            } catch (InvalidInput e) {
                broken.add(new Broken(task, e.problem()));
            }
        }
        ScanOptions options = ScanOptions.DEFAULT
                .withDatabase(dataset.getDbName())
                .withZone(zone)
                .withPartition(PartitionRun.scope(job))
                .withLateData(lateData(dataset.getPartitioning(), clock))
                .withSampleRows(collectsSamples ? ScanOptions.DEFAULT_SAMPLE_ROWS : 0)
                .withMaskedColumns(dataset.getMaskedColumnsList())
                .withMaxConnections(sources.own().settings().maxConcurrency());
        Suite suite = Suite.of(parsed.stream().map(Parsed::check).toList());
        this.tasks = job.getTasksList();
        this.scan = new Scan(suite, sources.byName(), sources.ownName(), options);
        this.collectsSamples = collectsSamples;
    }

    List<TaskDefinition> tasks() {
        return tasks;
    }

    ZoneId zone() {
        return zone;
    }

    Instant executionDate() {
        return executionDate;
    }

    Scan scan() {
        return scan;
    }

    /** In the order of the scan's checks, so an outcome's index finds its task. */
    List<Parsed> parsed() {
        return parsed;
    }

    List<Broken> broken() {
        return broken;
    }

    boolean collectsSamples() {
        return collectsSamples;
    }

    void cancel() {
        scan.cancel();
    }

    private static LateDataOptions lateData(Partitioning partitioning, Clock clock) {
        return new LateDataOptions(
                partitioning.hasAllowedLateness()
                        ? Duration.ofSeconds(partitioning.getAllowedLateness().getSeconds())
                        : null,
                true,
                clock);
    }

    private static Instant instant(Timestamp time) {
        return Instant.ofEpochSecond(time.getSeconds(), time.getNanos());
    }
}
