package dev.assay.master.dispatch;

import dev.assay.metadata.database.Locking;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Transactions;
import dev.assay.metadata.queue.JobQueue;
import dev.assay.metadata.queue.WorkerStore;
import dev.assay.v1.HeartbeatReply;
import dev.assay.v1.LeaseKey;
import dev.assay.v1.WorkResponse;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Extends the leases of all workers that have called since the last pass, in one transaction. */
@ApplicationScoped
class Heartbeats {
    // Without it, thousands of workers would keep the database committing without a break.
    private static final Duration REST = Duration.ofMillis(50);

    private final Transactions transactions;
    private final JobQueue jobs;
    private final WorkerStore workers;
    private final LeaseTerms terms;
    private final Clock clock;

    // A newer heartbeat replaces an older one, so a slow database cannot make this grow.
    private final Map<WorkerStream, List<LeaseKey>> waiting = new ConcurrentHashMap<>();
    private final Set<WorkerStream> newcomers = ConcurrentHashMap.newKeySet();
    private final SerialLoop loop = new SerialLoop("extend leases", this::runOnce);

    Heartbeats(Transactions transactions, JobQueue jobs, WorkerStore workers, LeaseTerms terms, Clock clock) {
        this.transactions = transactions;
        this.jobs = jobs;
        this.workers = workers;
        this.terms = terms;
        this.clock = clock;
    }

    void add(WorkerStream stream, List<LeaseKey> leases) {
        waiting.put(stream, leases);
        loop.wake();
    }

    /** Lists a worker that has just said hello, without waiting for its first heartbeat. */
    void register(WorkerStream stream) {
        newcomers.add(stream);
        loop.wake();
    }

    private Uni<Void> runOnce() {
        Map<WorkerStream, List<LeaseKey>> batch = new HashMap<>();
        waiting.keySet().forEach(stream -> batch.put(stream, waiting.remove(stream)));
        Set<WorkerStream> heard = new HashSet<>(newcomers);
        heard.forEach(newcomers::remove);
        heard.addAll(batch.keySet());
        if (heard.isEmpty()) {
            return Steps.done();
        }
        List<LeaseKey> claimed = batch.values().stream().flatMap(List::stream).toList();
        return transactions
                .run(() -> workers.markSeen(
                                heard.stream().map(WorkerStream::hello).toList(), clock.instant())
                        .chain(() -> extend(claimed)))
                .invoke(held -> batch.forEach((stream, leases) -> stream.send(WorkResponse.newBuilder()
                        .setHeartbeatReply(HeartbeatReply.newBuilder()
                                .addAllLost(leases.stream()
                                        .filter(lease -> !held.contains(lease))
                                        .toList())))))
                .onItem()
                .delayIt()
                .by(REST)
                .replaceWithVoid();
    }

    // One report that waits for a lock must not hold up every worker's heartbeat, so a job that is locked is passed
    // over. It is still held, and its report extends it.
    private Uni<Set<LeaseKey>> extend(List<LeaseKey> claimed) {
        return held(claimed, Locking.SKIP)
                .call(locked ->
                        jobs.setDueAfter(locked.stream().map(LeaseKey::getJobId).toList(), terms.duration()))
                .call(locked -> held(
                                claimed.stream()
                                        .filter(lease -> !locked.contains(lease))
                                        .toList(),
                                Locking.NONE)
                        .invoke(locked::addAll));
    }

    private Uni<Set<LeaseKey>> held(List<LeaseKey> claimed, Locking locking) {
        return jobs.progress(claimed.stream().map(LeaseKey::getJobId).toList(), locking)
                .map(found -> claimed.stream()
                        .filter(lease -> terms.honours(found.get(lease.getJobId()), lease))
                        .collect(Collectors.toCollection(HashSet::new)));
    }
}
