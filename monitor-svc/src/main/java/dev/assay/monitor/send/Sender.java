package dev.assay.monitor.send;

import dev.assay.metadata.database.Transactions;
import dev.assay.metadata.delivery.DeliveryStore;
import dev.assay.metadata.delivery.LaneStore;
import dev.assay.metadata.delivery.LaneStore.Claim;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * The way from a delivery to its receiver. The stages are assembled here: claim, pack and throttle in one transaction,
 * send outside any, and record in a second. If the monitor dies between the two, the claim runs out and another sends.
 */
@ApplicationScoped
public class Sender {
    // Longer than any channel's time-out.
    static final Duration CLAIM_DURATION = Duration.ofSeconds(30);
    private static final int MAX_LANES_A_PASS = 500;

    private record Attempt(Claim claim, Parcel parcel) {}

    private final Transactions transactions;
    private final LaneStore lanes;
    private final DeliveryStore deliveries;
    private final Packer packer;
    private final Throttle throttle;
    private final Ledger ledger;
    private final Clock clock;
    private volatile boolean isStopping;

    Sender(
            Transactions transactions,
            LaneStore lanes,
            DeliveryStore deliveries,
            Packer packer,
            Throttle throttle,
            Ledger ledger,
            Clock clock) {
        this.transactions = transactions;
        this.lanes = lanes;
        this.deliveries = deliveries;
        this.packer = packer;
        this.throttle = throttle;
        this.ledger = ledger;
        this.clock = clock;
    }

    /**
     * Drains all destinations that are due, side by side, each until it is empty or has to wait. Passes may overlap, and
     * must, so that a slow destination delays no other.
     */
    public Uni<Void> runOnce() {
        return transactions
                .run(() -> lanes.due(clock.instant(), MAX_LANES_A_PASS))
                .onItem()
                .transformToMulti(Multi.createFrom()::iterable)
                .onItem()
                .transformToUni(this::drain)
                .collectFailures()
                .merge(MAX_LANES_A_PASS)
                .onItem()
                .ignoreAsUni();
    }

    /** Lets messages that are under way finish, and starts no more. */
    public void stop() {
        isStopping = true;
    }

    private Uni<Void> drain(String destination) {
        return Multi.createBy()
                .repeating()
                .uni(() -> sendNext(destination))
                .whilst(wasTried -> wasTried && !isStopping)
                .onItem()
                .ignoreAsUni();
    }

    private Uni<Boolean> sendNext(String destination) {
        return transactions
                .run(() -> prepare(destination, clock.instant()))
                .call(attempt -> attempt.map(this::send).orElseGet(Uni.createFrom()::voidItem))
                .map(Optional::isPresent);
    }

    private Uni<Optional<Attempt>> prepare(String destination, Instant now) {
        return lanes.claim(destination, now, now.plus(CLAIM_DURATION))
                .chain(claim -> claim.isEmpty() ? Uni.createFrom().item(Optional.empty()) : pack(claim.get(), now));
    }

    private Uni<Optional<Attempt>> pack(Claim claim, Instant now) {
        return packer.pack(claim.destination())
                .chain(parcel ->
                        parcel.isEmpty() ? pass(claim, now, now) : admit(new Attempt(claim, parcel.get()), now));
    }

    private Uni<Optional<Attempt>> admit(Attempt attempt, Instant now) {
        return throttle.admit(attempt.parcel().notifier(), now)
                .chain(waitUntil -> waitUntil.isPresent()
                        ? pass(attempt.claim(), now, waitUntil.get())
                        : deliveries.countAttempt(attempt.parcel().deliveries()).replaceWith(Optional.of(attempt)));
    }

    private Uni<Optional<Attempt>> pass(Claim claim, Instant now, Instant dueAt) {
        return lanes.release(claim, now, dueAt, claim.failuresInARow()).replaceWith(Optional.empty());
    }

    private Uni<Void> send(Attempt attempt) {
        return attempt.parcel()
                .send()
                .chain(outcome -> transactions.run(
                        () -> ledger.record(attempt.claim(), attempt.parcel(), outcome, clock.instant())));
    }
}
