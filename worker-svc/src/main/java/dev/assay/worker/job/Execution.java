package dev.assay.worker.job;

import com.google.protobuf.Empty;
import dev.assay.engine.catalog.Catalog;
import dev.assay.engine.profile.Profiler;
import dev.assay.engine.source.Cancellation;
import dev.assay.engine.source.Session;
import dev.assay.engine.source.SourceException;
import dev.assay.v1.Dataset;
import dev.assay.v1.Job;
import dev.assay.v1.JobOutput;
import dev.assay.v1.ReportRequest;
import dev.assay.v1.TestConnectionResponse;
import java.time.Clock;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One try at one job. */
public final class Execution {
    static final ReportRequest FINISHED =
            ReportRequest.newBuilder().setFinished(Empty.getDefaultInstance()).build();

    private final Job job;
    private final Answer answer;
    private final Clock clock;
    private final Cancellation cancellation = new Cancellation();
    private volatile @Nullable JobChecks checks;

    public Execution(Job job, Answer answer, Clock clock) {
        this.job = job;
        this.answer = answer;
        this.clock = clock;
    }

    /** Gives the whole answer, whose last part ends the job. That part waits until the connections are closed. */
    public void run() {
        List<ReportRequest> last;
        try (Sources sources = new Sources(job)) {
            last = execute(sources);
        } catch (SourceException e) {
            last = job.hasTestConnection()
                    ? finish(JobOutput.newBuilder()
                            .setConnection(TestConnectionResponse.newBuilder().setProblem(Failures.problem(e))))
                    : List.of(Failures.end(Failures.problem(e)));
        }
        if (!cancellation.isCanceled()) {
            answer.add(last);
        }
    }

    /** From any thread: ends the job's queries on the server. The answer gets no end. */
    public void cancel() {
        cancellation.cancel();
        JobChecks running = checks;
        if (running != null) {
            running.cancel();
        }
    }

    private List<ReportRequest> execute(Sources sources) {
        Session session = sources.own().session("", cancellation);
        SourceSurvey survey = new SourceSurvey(job.getDataSource(), new Catalog(session));
        boolean samples =
                !job.getDataSource().hasCollectSamples() || job.getDataSource().getCollectSamples();
        return switch (job.getKindCase()) {
            case RUN_CHECKS ->
                new Checkpoints(watch(new JobChecks(job.getRunChecks(), sources, samples, clock)), answer).run();
            case CHECK_PARTITION ->
                new PartitionRun(job.getCheckPartition(), session)
                        .run(watch(new JobChecks(job.getCheckPartition(), sources, samples, clock)), answer);
            case SWEEP -> finish(JobOutput.newBuilder().setSweep(PartitionRun.sweep(job.getSweep(), session)));
            case TRY_CHECKS -> new Trial(watch(new JobChecks(job.getTryChecks(), sources, samples, clock))).run();
            case EXPLAIN_CHECKS ->
                finish(JobOutput.newBuilder()
                        .setPlan(Plans.explain(watch(new JobChecks(job.getExplainChecks(), sources, false, clock)))));
            case SCAN_SOURCE ->
                List.of(survey.listTables(answer).map(Failures::end).orElse(FINISHED));
            case TEST_CONNECTION -> finish(JobOutput.newBuilder().setConnection(survey.testConnection()));
            case PROFILE -> {
                Dataset dataset = job.getProfile().getDataset();
                yield finish(JobOutput.newBuilder()
                        .setProfile(new Profiler(session, clock)
                                .profile(dataset.getDbName(), dataset.getTableName(), dataset.getMaskedColumnsList())));
            }
            case KIND_NOT_SET -> List.of(Failures.end("The worker does not know this kind of job; upgrade it"));
        };
    }

    private JobChecks watch(JobChecks started) {
        checks = started;
        if (cancellation.isCanceled()) {
            started.cancel();
        }
        return started;
    }

    private static List<ReportRequest> finish(JobOutput.Builder output) {
        ReportRequest part = FINISHED.toBuilder().setOutput(output).build();
        return List.of(
                part.getSerializedSize() <= Answer.MAX_PART_BYTES
                        ? part
                        : Failures.end("The answer is larger than the limit of 2 MiB"));
    }
}
