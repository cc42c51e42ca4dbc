package dev.assay.monitor.send;

import dev.assay.metadata.database.Transactions;
import dev.assay.metadata.delivery.LaneStore;
import dev.assay.metadata.delivery.LaneStore.Claim;
import dev.assay.metadata.message.Alerts;
import dev.assay.monitor.channel.Notifiers;
import dev.assay.monitor.channel.Notifiers.Target;
import dev.assay.monitor.channel.Outcome;
import dev.assay.monitor.send.Throttle.Window;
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
    static final Duration CLAIM_DURATION = Duration.ofSeconds(30);
    private static final int MAX_LANES_A_PASS = 500;

    private final Transactions transactions;
    private final LaneStore lanes;
    private final Notifiers notifiers;
    private final Alerts alerts;
    private final Packer packer;
    private final Throttle throttle;
    private final Ledger ledger;
    private final Renewals renewals;
    private final SendTelemetry telemetry;
    private final Clock clock;
    private volatile boolean isStopping;

    Sender(
            Transactions transactions,
            LaneStore lanes,
            Notifiers notifiers,
            Alerts alerts,
            Packer packer,
            Throttle throttle,
            Ledger ledger,
            Renewals renewals,
            SendTelemetry telemetry,
            Clock clock) {
        this.transactions = transactions;
        this.lanes = lanes;
        this.notifiers = notifiers;
        this.alerts = alerts;
        this.packer = packer;
        this.throttle = throttle;
        this.ledger = ledger;
        this.renewals = renewals;
        this.telemetry = telemetry;
        this.clock = clock;
    }

    /**
     * Drains all destinations that are due, side by side, each until it is empty or has to wait. Passes may overlap, and
     * must, so that a slow destination delays no other.
     */
    public Uni<Void> runOnce() {
        return renewals.runOnce()
                .chain(() -> transactions.run(() -> lanes.due(clock.instant(), MAX_LANES_A_PASS)))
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
        return notifiers
                .find(claim.destination())
                .call(target -> ledger.closeUnfinished(claim, target, now))
                .chain(target -> throttle.lock(target.notifier(), now).chain(window -> pack(claim, target, window)));
    }

    private Uni<Optional<Attempt>> pack(Claim claim, Target target, Window window) {
        Instant now = window.now();
        if (window.opensAt(1).isAfter(now)) {
            return pass(claim, now, window.opensAt(1));
        }
        return packer.pack(claim, target, window.room(), now)
                .chain(parcel -> parcel.isEmpty() ? pass(claim, now, now) : admit(claim, parcel.get(), window));
    }

    private Uni<Optional<Attempt>> admit(Claim claim, Parcel parcel, Window window) {
        int cost = parcel.target().notifier().cost(parcel.alerts());
        if (window.opensAt(cost).isAfter(window.now())) {
            return pass(claim, window.now(), window.opensAt(cost));
        }
        return throttle.take(window, cost)
                .chain(() -> ledger.begin(claim, parcel, window.now()))
                .map(Optional::of);
    }

    private Uni<Optional<Attempt>> pass(Claim claim, Instant now, Instant dueAt) {
        return lanes.release(claim, now, dueAt, claim.failuresInARow()).replaceWith(Optional.empty());
    }

    private Uni<Void> send(Attempt attempt) {
        Parcel parcel = attempt.parcel();
        String listLink = alerts.messageLink(attempt.messageId());
        Uni<Outcome> sending = parcel.target().notifier().send(parcel.alerts(), listLink);
        return telemetry
                .observe(attempt, renewals.during(attempt.claim(), sending))
                .chain(outcome -> transactions.run(() -> ledger.record(attempt, outcome, clock.instant())));
    }
}
