package dev.assay.master.dispatch;

import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Transactions;
import dev.assay.metadata.queue.WorkerStore;
import dev.assay.v1.LeaseKey;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Claims jobs for all of this master's waiting workers at once, and hands them out. */
@ApplicationScoped
public class Dispatcher {
    private static final long RIVAL_MILLIS = 20;

    private final Transactions transactions;
    private final Fleet fleet;
    private final Claims claims;
    private final Reports reports;
    private final WorkerStore workers;
    private final SerialLoop loop = new SerialLoop("lease jobs", this::runOnce);

    Dispatcher(Transactions transactions, Fleet fleet, Claims claims, Reports reports, WorkerStore workers) {
        this.transactions = transactions;
        this.fleet = fleet;
        this.claims = claims;
        this.reports = reports;
        this.workers = workers;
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

    /** Learns how large each pool is with the other masters' workers, since its shares are of the whole. */
    public Uni<Void> measurePools() {
        return transactions
                .run(workers::capacityByPool)
                .invoke(fleet::setCapacityOnAllMasters)
                .replaceWithVoid();
    }

    private Uni<Void> runOnce() {
        List<Fleet.Vacancies> vacancies = fleet.vacancies(Claims.MAX_JOBS);
        if (vacancies.isEmpty()) {
            return Steps.done();
        }
        return transactions
                .run(() -> claims.claim(vacancies))
                .call(claim -> Steps.forEach(deliver(claim.grants()), reports::release))
                .call(claim -> claim.metRival() && !claim.foundJobs()
                        ? Steps.done().onItem().delayIt().by(Duration.ofMillis(RIVAL_MILLIS))
                        : Steps.done())
                .invoke(claim -> {
                    if (claim.foundJobs() || claim.metRival()) {
                        wake();
                    }
                })
                .replaceWithVoid();
    }

    /** Returns the leases whose worker has drained or gone meanwhile. */
    private List<LeaseKey> deliver(List<Claims.Grant> grants) {
        List<LeaseKey> undelivered = new ArrayList<>();
        grants.stream()
                .collect(Collectors.groupingBy(
                        Claims.Grant::taker, Collectors.mapping(Claims.Grant::lease, Collectors.toList())))
                .forEach((taker, leases) -> {
                    int wanted = taker.offer(leases, () -> fleet.spend(taker, leases.size()));
                    leases.subList(wanted, leases.size()).forEach(lease -> undelivered.add(lease.getKey()));
                });
        return undelivered;
    }
}
