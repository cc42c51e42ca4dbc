package dev.assay.master.dispatch;

import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Transactions;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** Claims jobs for all of this master's waiting workers at once, and hands them out. */
@ApplicationScoped
public class Dispatcher {
    private static final int MAX_CLAIM = 100;

    private final Transactions transactions;
    private final Claims claims;
    private final Reports reports;
    private final Set<WorkerStream> streams = ConcurrentHashMap.newKeySet();
    private final SerialLoop loop = new SerialLoop("lease jobs", this::runOnce);

    Dispatcher(Transactions transactions, Claims claims, Reports reports) {
        this.transactions = transactions;
        this.claims = claims;
        this.reports = reports;
    }

    /** Call it after committing anything that may let a job start. */
    public void wake() {
        loop.wake();
    }

    public void wakeFor(int newJobs) {
        if (newJobs > 0) {
            wake();
        }
    }

    void add(WorkerStream stream) {
        streams.add(stream);
    }

    void remove(WorkerStream stream) {
        stream.revokeCredits();
        streams.remove(stream);
    }

    private Uni<Void> runOnce() {
        List<WorkerStream> takers = takers();
        if (takers.isEmpty()) {
            return Steps.done();
        }
        return transactions
                .run(() -> claims.claim(takers))
                .call(claim -> Steps.forEach(claim.grants(), this::deliver))
                .invoke(claim -> wakeFor(claim.mayHaveMore() ? 1 : 0))
                .replaceWithVoid();
    }

    private Uni<Void> deliver(Claims.Grant grant) {
        return grant.taker().offer(grant.lease())
                ? Steps.done()
                : reports.release(grant.lease().getKey());
    }

    /** One entry for each credit. Every worker gets a first job before any gets a second, the idlest first. */
    private List<WorkerStream> takers() {
        record Waiting(WorkerStream stream, int credits) {}
        List<Waiting> waiting = streams.stream()
                .map(stream -> new Waiting(stream, stream.credits()))
                .filter(worker -> worker.credits() > 0)
                .sorted(Comparator.comparingInt(Waiting::credits).reversed())
                .limit(MAX_CLAIM)
                .toList();
        return IntStream.range(0, waiting.isEmpty() ? 0 : waiting.get(0).credits())
                .boxed()
                .flatMap(round -> waiting.stream().filter(worker -> worker.credits() > round))
                .limit(MAX_CLAIM)
                .map(Waiting::stream)
                .toList();
    }
}
