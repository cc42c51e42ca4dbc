package dev.assay.master.channel;

import dev.assay.master.access.Caller;
import dev.assay.master.audit.AuditLog;
import dev.assay.master.rpc.Refusal;
import dev.assay.metadata.channel.ChannelStore;
import dev.assay.metadata.database.Transactions;
import dev.assay.metadata.delivery.DeliveryRow;
import dev.assay.metadata.delivery.DeliveryStore;
import dev.assay.metadata.delivery.LaneStore;
import dev.assay.v1.TestChannelResponse;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;

/** Tests a channel by the path that real alerts take: a delivery, which a monitor sends. */
@ApplicationScoped
class ChannelTrial {
    private static final Duration PATIENCE = Duration.ofSeconds(20);
    private static final Duration POLL_INTERVAL = Duration.ofMillis(200);
    private static final TestChannelResponse UNANSWERED = TestChannelResponse.newBuilder()
            .setError("No monitor sent the message within " + PATIENCE.toSeconds()
                    + " seconds: none is running, or the channel is at its rate limit")
            .build();

    private final Transactions transactions;
    private final ChannelStore channels;
    private final DeliveryStore deliveries;
    private final LaneStore lanes;
    private final AuditLog audit;
    private final Clock clock;

    ChannelTrial(
            Transactions transactions,
            ChannelStore channels,
            DeliveryStore deliveries,
            LaneStore lanes,
            AuditLog audit,
            Clock clock) {
        this.transactions = transactions;
        this.channels = channels;
        this.deliveries = deliveries;
        this.lanes = lanes;
        this.audit = audit;
        this.clock = clock;
    }

    Uni<TestChannelResponse> run(String name, Caller caller) {
        Instant now = clock.instant();
        return transactions
                .run(() -> channels.find(name)
                        .map(found -> found.orElseThrow(() -> Refusal.notFound("name", "channel", name)))
                        .chain(() -> lanes.wake(name, now))
                        .chain(() -> audit.record(caller, "channel.test", name, ""))
                        .chain(() -> deliveries.insertTest(name, now)))
                .chain(id -> await(id, now.plus(PATIENCE))
                        // A test that nobody waits for any more must not surprise the channel later.
                        .eventually(() -> transactions.run(() -> deliveries.delete(id))));
    }

    private Uni<TestChannelResponse> await(long id, Instant deadline) {
        return transactions.run(() -> deliveries.find(id)).chain(found -> {
            if (found.isPresent() && found.get().state != DeliveryRow.State.PENDING) {
                return Uni.createFrom()
                        .item(TestChannelResponse.newBuilder()
                                .setIsSent(found.get().state == DeliveryRow.State.SENT)
                                .setError(found.get().lastError)
                                .build());
            }
            if (!clock.instant().isBefore(deadline)) {
                return Uni.createFrom().item(UNANSWERED);
            }
            return Uni.createFrom()
                    .voidItem()
                    .onItem()
                    .delayIt()
                    .by(POLL_INTERVAL)
                    .chain(() -> await(id, deadline));
        });
    }
}
