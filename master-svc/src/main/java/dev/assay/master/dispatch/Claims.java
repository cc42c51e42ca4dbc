package dev.assay.master.dispatch;

import dev.assay.metadata.database.Steps;
import dev.assay.metadata.queue.JobQueue;
import dev.assay.metadata.queue.JobRow;
import dev.assay.metadata.queue.JobState;
import dev.assay.metadata.queue.SourceGates;
import dev.assay.v1.Lease;
import dev.assay.v1.LeaseKey;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** The claim: leases the first jobs in the queue, within each source's cap. */
@ApplicationScoped
class Claims {
    private final JobQueue jobs;
    private final SourceGates gates;
    private final JobStarter starter;
    private final LeaseTerms terms;

    Claims(JobQueue jobs, SourceGates gates, JobStarter starter, LeaseTerms terms) {
        this.jobs = jobs;
        this.gates = gates;
        this.starter = starter;
        this.terms = terms;
    }

    Uni<Claim> claim(List<WorkerStream> takers) {
        return gates.fullSources()
                .chain(full -> jobs.lockNext(takers.size(), full))
                .chain(next -> gates.lock(next.stream()
                                .map(job -> job.dataSourceId)
                                .filter(Objects::nonNull)
                                .collect(Collectors.toSet()))
                        .map(locked -> ConnectionShares.admit(next, locked))
                        .chain(admitted -> leaseAll(admitted, takers)
                                // A claim that was cut short by a cap leaves credits for other sources' jobs.
                                .map(grants ->
                                        new Claim(grants, !admitted.isEmpty() && next.size() == takers.size()))));
    }

    private Uni<List<Grant>> leaseAll(List<ConnectionShares.Share> admitted, List<WorkerStream> takers) {
        List<Grant> grants = new ArrayList<>();
        return Steps.forEach(admitted, share -> {
                    WorkerStream taker = takers.get(grants.size());
                    return lease(share, taker.hello().getWorkerName())
                            .invoke(lease -> lease.ifPresent(granted -> grants.add(new Grant(taker, granted))));
                })
                .call(() -> jobs.setDueAfter(
                        grants.stream()
                                .map(grant -> grant.lease().getKey().getJobId())
                                .toList(),
                        terms.duration()))
                .replaceWith(grants);
    }

    private Uni<Optional<Lease>> lease(ConnectionShares.Share share, String workerName) {
        JobRow row = share.job();
        return starter.start(row, workerName)
                .map(started -> started.map(job -> {
                    row.state = JobState.LEASED;
                    row.fencingToken++;
                    row.lastSequence = 0;
                    row.connections = share.connections();
                    row.workerName = workerName;
                    return Lease.newBuilder()
                            .setKey(LeaseKey.newBuilder().setJobId(row.id).setFencingToken(row.fencingToken))
                            .setJob(job.toBuilder()
                                    .setDataSource(
                                            job.getDataSource().toBuilder().setMaxConcurrency(share.connections())))
                            .build();
                }));
    }

    record Grant(WorkerStream taker, Lease lease) {}

    record Claim(List<Grant> grants, boolean mayHaveMore) {}
}
