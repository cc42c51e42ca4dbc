package dev.assay.monitor.send;

import dev.assay.metadata.channel.ChannelStore;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.delivery.DeliveryRow.State;
import dev.assay.metadata.delivery.DeliveryStore;
import dev.assay.metadata.delivery.LaneStore;
import dev.assay.metadata.delivery.LaneStore.Claim;
import dev.assay.monitor.channel.Outcome;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import org.jboss.logging.Logger;

/** The stage that records an attempt: on the lane, the channel, the deliveries and their results. */
@ApplicationScoped
class Ledger {
    private static final Logger LOG = Logger.getLogger(Ledger.class);
    private static final int MAX_EXPIRED_AT_ONCE = 1000;

    private final LaneStore lanes;
    private final DeliveryStore deliveries;
    private final ChannelStore channels;

    Ledger(LaneStore lanes, DeliveryStore deliveries, ChannelStore channels) {
        this.lanes = lanes;
        this.deliveries = deliveries;
        this.channels = channels;
    }

    Uni<Void> record(Claim claim, Parcel parcel, Outcome outcome, Instant now) {
        return switch (outcome.status()) {
            case SENT -> recordSent(claim, parcel, outcome.problem(), now);
            case REFUSED -> recordRefused(claim, parcel, outcome.problem(), now);
            case RETRY ->
                parcel.isTest()
                        ? recordRefused(claim, parcel, outcome.problem(), now)
                        : recordSetback(claim, parcel, outcome, now);
        };
    }

    // A message that arrived has arrived, even if the claim ran out meanwhile.
    private Uni<Void> recordSent(Claim claim, Parcel parcel, String warning, Instant now) {
        if (!warning.isEmpty()) {
            LOG.warnf("Sent to %s, but %s", claim.destination(), warning);
        } else if (claim.failuresInARow() > 0) {
            LOG.infof("%s takes alerts again", claim.destination());
        }
        return channels.recordSent(claim.destination(), now, warning)
                .chain(() -> lanes.release(claim, now, now, 0))
                .chain(() -> deliveries.finish(parcel.deliveries(), State.SENT, warning, now));
    }

    private Uni<Void> recordRefused(Claim claim, Parcel parcel, String problem, Instant now) {
        LOG.warnf("Gave up a message to %s: %s", claim.destination(), problem);
        return channels.recordError(claim.destination(), problem)
                .chain(() -> lanes.release(claim, now, now, claim.failuresInARow()))
                .chain(isOurs ->
                        isOurs ? deliveries.finish(parcel.deliveries(), State.FAILED, problem, now) : Steps.done());
    }

    private Uni<Void> recordSetback(Claim claim, Parcel parcel, Outcome outcome, Instant now) {
        int failures = claim.failuresInARow() + 1;
        // At 1, 2, 4, 8 and so on, so that a day's outage takes a dozen lines.
        if (Integer.bitCount(failures) == 1) {
            LOG.warnf("Alerts for %s wait after attempt %d: %s", claim.destination(), failures, outcome.problem());
        }
        return channels.recordError(claim.destination(), outcome.problem())
                .chain(() -> lanes.release(claim, now, now.plus(Retries.pause(failures, outcome.pause())), failures))
                .chain(isOurs -> isOurs ? keepOrExpire(claim.destination(), parcel, outcome, now) : Steps.done());
    }

    private Uni<Void> keepOrExpire(String destination, Parcel parcel, Outcome outcome, Instant now) {
        return deliveries
                .recordSetback(destination, parcel.deliveries(), outcome.problem(), now)
                .chain(() -> deliveries.failingSince(destination, now.minus(Retries.PATIENCE), MAX_EXPIRED_AT_ONCE))
                .chain(expired -> {
                    if (!expired.isEmpty()) {
                        LOG.warnf(
                                "Gave up %d alerts for %s after a day: %s",
                                expired.size(), destination, outcome.problem());
                    }
                    return deliveries.finish(expired, State.FAILED, outcome.problem(), now);
                });
    }
}
