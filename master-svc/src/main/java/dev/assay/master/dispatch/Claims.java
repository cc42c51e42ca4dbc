package dev.assay.master.dispatch;

import dev.assay.metadata.queue.JobKind;
import dev.assay.metadata.queue.JobQueue;
import dev.assay.metadata.queue.Lane;
import dev.assay.metadata.queue.SourceQueues;
import dev.assay.metadata.queue.SourceQueues.Holding;
import dev.assay.metadata.queue.SourceQueues.QueuedJob;
import dev.assay.metadata.queue.SourceQueues.Usage;
import dev.assay.metadata.run.RunBatches;
import dev.assay.metadata.run.TaskStore;
import dev.assay.v1.DataSource;
import dev.assay.v1.Job;
import dev.assay.v1.Lease;
import dev.assay.v1.LeaseKey;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The claim: leases up to {@link #MAX_JOBS} jobs in a fixed number of statements, within each source's cap. */
@ApplicationScoped
class Claims {
    static final int MAX_JOBS = 500;

    private static final Duration STEP_ASIDE = Duration.ofSeconds(1);
    private static final Duration WAIT_FOR_LABELS = Duration.ofSeconds(30);
    // A job that needs two sources would otherwise lose each free connection to those that need one.
    private static final Comparator<JobDescriber.Described> ORDER = Comparator.comparing(
                    (JobDescriber.Described job) -> Lane.of(job.row().rank()))
            .thenComparing(job -> job.job().getOtherDataSourcesCount() == 0)
            .thenComparingLong(job -> job.row().rank())
            .thenComparingLong(job -> job.row().id());

    private final SourceQueues queues;
    private final JobQueue jobs;
    private final JobDescriber describer;
    private final RunBatches runs;
    private final TaskStore tasks;
    private final LeaseTerms terms;
    private final Clock clock;
    private final Turns turns = new Turns();

    Claims(
            SourceQueues queues,
            JobQueue jobs,
            JobDescriber describer,
            RunBatches runs,
            TaskStore tasks,
            LeaseTerms terms,
            Clock clock) {
        this.queues = queues;
        this.jobs = jobs;
        this.describer = describer;
        this.runs = runs;
        this.tasks = tasks;
        this.terms = terms;
        this.clock = clock;
    }

    Uni<Claim> claim(List<Fleet.Vacancies> vacancies) {
        return queues.lockGates().chain(caps -> queues.usage().chain(usage -> claim(vacancies, caps, usage)));
    }

    private Uni<Claim> claim(List<Fleet.Vacancies> vacancies, Map<Long, Integer> caps, List<Usage> usage) {
        Instant now = clock.instant();
        Room room = new Room(caps, usage, vacancies);
        List<Long> full = room.fullSources();
        return queues.heads(full).chain(heads -> {
            boolean metRival =
                    heads.stream().anyMatch(head -> head.sourceId() != 0 && !caps.containsKey(head.sourceId()));
            return queues.lockFirst(turns.divide(heads, new Room(caps, usage, vacancies), MAX_JOBS), full)
                    .chain(locked -> describer
                            .describe(locked, now)
                            .chain(described -> admit(described, room, now))
                            .map(grants -> new Claim(grants, !locked.isEmpty(), metRival)));
        });
    }

    private Uni<List<Grant>> admit(List<JobDescriber.Described> candidates, Room room, Instant now) {
        Map<Long, Integer> rivals = new HashMap<>();
        candidates.forEach(job -> rivals.merge(job.row().sourceId(), 1, Integer::sum));
        List<Grant> grants = new ArrayList<>();
        List<Holding> holdings = new ArrayList<>();
        Map<Long, Long> blocked = new HashMap<>();
        List<Long> unplaced = new ArrayList<>();
        List<Long> unmatched = new ArrayList<>();
        for (JobDescriber.Described candidate :
                candidates.stream().sorted(ORDER).toList()) {
            QueuedJob row = candidate.row();
            Room.Need need = need(candidate);
            Optional<Room.Place> found = room.take(need, rivals.merge(row.sourceId(), -1, Integer::sum) + 1);
            if (found.isPresent()) {
                Room.Place place = found.get();
                grants.add(new Grant(place.taker(), lease(candidate, place.connections())));
                holdings.add(new Holding(
                        row,
                        place.taker().hello().getWorkerName(),
                        place.pool(),
                        place.connections(),
                        need.otherSourceIds()));
            } else if (need.lane() == Lane.AWAITED || !need.otherSourceIds().isEmpty()) {
                // Its source's turn did not foresee what it needs, so it must not stay at the front of the line.
                boolean lacksLabels = need.lane() != Lane.AWAITED && !room.hasPoolWith(need.labels());
                List<Long> aside = lacksLabels ? unmatched : unplaced;
                room.blocker(need).ifPresentOrElse(other -> blocked.put(row.id(), other), () -> aside.add(row.id()));
            }
        }
        return queues.lease(holdings, terms.duration())
                .chain(() -> startRuns(grants, now))
                .chain(() -> queues.block(blocked))
                .chain(() -> jobs.setDueAfter(unplaced, STEP_ASIDE))
                .chain(() -> jobs.setDueAfter(unmatched, WAIT_FOR_LABELS))
                .replaceWith(grants);
    }

    private Uni<Void> startRuns(List<Grant> grants, Instant now) {
        List<Long> runIds = new ArrayList<>();
        Map<Long, String> workerByTask = new HashMap<>();
        for (Grant grant : grants) {
            JobDescriber.runOf(grant.lease().getJob()).ifPresent(run -> {
                runIds.add(run.getRunId());
                run.getTasksList()
                        .forEach(task -> workerByTask.put(
                                task.getTaskId(), grant.taker().hello().getWorkerName()));
            });
        }
        return runs.markStarted(runIds, now).chain(() -> tasks.start(workerByTask, now));
    }

    private static Room.Need need(JobDescriber.Described candidate) {
        QueuedJob row = candidate.row();
        return new Room.Need(
                row.sourceId(),
                Lane.of(row.rank()),
                row.kind() == JobKind.RUN,
                WorkerLabels.neededFor(candidate.job()),
                candidate.job().getOtherDataSourcesList().stream()
                        .map(DataSource::getId)
                        .toList());
    }

    private static Lease lease(JobDescriber.Described candidate, int connections) {
        Job job = candidate.job();
        return Lease.newBuilder()
                .setKey(LeaseKey.newBuilder()
                        .setJobId(candidate.row().id())
                        .setFencingToken(candidate.row().fencingToken() + 1))
                .setJob(job.toBuilder()
                        .setDataSource(job.getDataSource().toBuilder().setMaxConcurrency(connections)))
                .build();
    }

    record Grant(WorkerStream taker, Lease lease) {}

    /**
     * What a claim came to.
     *
     * @param foundJobs if so, another may find more: a source can have had fewer jobs than turns
     * @param metRival whether another master held the gate of a source that has jobs waiting
     */
    record Claim(List<Grant> grants, boolean foundJobs, boolean metRival) {}
}
