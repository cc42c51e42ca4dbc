package dev.assay.monitor.send;

import dev.assay.metadata.channel.ChannelStore;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.delivery.DeliveryRow.State;
import dev.assay.metadata.delivery.DeliveryStore;
import dev.assay.metadata.delivery.LaneStore;
import dev.assay.metadata.delivery.LaneStore.Claim;
import dev.assay.metadata.delivery.MessageStore;
import dev.assay.monitor.channel.Notifiers.Target;
import dev.assay.monitor.channel.Outcome;
import dev.assay.v1.AlertMessage;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.List;
import org.jboss.logging.Logger;

/** The stage that records an attempt: on the lane, the channel, the deliveries and their results. */
@ApplicationScoped
class Ledger {
    private static final Logger LOG = Logger.getLogger(Ledger.class);
    private static final int MAX_EXPIRED_AT_ONCE = 1000;
    private static final String CUT_SHORT = "the monitor stopped before it recorded the outcome";
    private static final String NOT_REPEATED = "; it may have arrived, and this channel sends at most once";

    private final LaneStore lanes;
    private final DeliveryStore deliveries;
    private final MessageStore messages;
    private final ChannelStore channels;

    Ledger(LaneStore lanes, DeliveryStore deliveries, MessageStore messages, ChannelStore channels) {
        this.lanes = lanes;
        this.deliveries = deliveries;
        this.messages = messages;
        this.channels = channels;
    }

    Uni<Attempt> begin(Claim claim, Parcel parcel, Instant now) {
        return messages.begin(claim.destination(), parcel.deliveries(), now).map(id -> new Attempt(claim, parcel, id));
    }

    /** Ends the attempt of a monitor that died or stalled. Its alerts go again, unless the channel forbids repeats. */
    Uni<Void> closeUnfinished(Claim claim, Target target, Instant now) {
        return messages.unfinished(claim.destination())
                .chain(ids -> Steps.forEach(
                        ids,
                        id -> messages.end(id, AlertMessage.Outcome.UNKNOWN, CUT_SHORT, now)
                                .chain(() -> target.isAtMostOnce() ? giveUp(id, now) : Steps.done())));
    }

    Uni<Void> record(Attempt attempt, Outcome outcome, Instant now) {
        return messages.end(attempt.messageId(), logged(outcome.status()), outcome.problem(), now)
                .chain(() -> settle(attempt.claim(), attempt.parcel(), outcome, now));
    }

    private Uni<Void> giveUp(long messageId, Instant now) {
        return messages.deliveriesOf(messageId)
                .chain(covered -> deliveries.finish(covered, State.FAILED, CUT_SHORT + NOT_REPEATED, now));
    }

    private static AlertMessage.Outcome logged(Outcome.Status status) {
        return switch (status) {
            case SENT -> AlertMessage.Outcome.SENT;
            case RETRY -> AlertMessage.Outcome.DEFERRED;
            case UNKNOWN -> AlertMessage.Outcome.UNKNOWN;
            case REFUSED -> AlertMessage.Outcome.REFUSED;
        };
    }

    private Uni<Void> settle(Claim claim, Parcel parcel, Outcome outcome, Instant now) {
        if (outcome.status() == Outcome.Status.SENT) {
            return recordSent(claim, parcel, outcome, now);
        }
        if (outcome.status() == Outcome.Status.REFUSED || parcel.isTest()) {
            return recordRefused(claim, parcel, outcome.problem(), now);
        }
        boolean wouldRepeat =
                outcome.status() == Outcome.Status.UNKNOWN && parcel.target().isAtMostOnce();
        return recordSetback(claim, parcel, outcome, now)
                .chain(() -> wouldRepeat
                        ? deliveries.finish(parcel.deliveries(), State.FAILED, outcome.problem() + NOT_REPEATED, now)
                        : Steps.done());
    }

    // A message that arrived has arrived, even if the claim ran out meanwhile.
    private Uni<Void> recordSent(Claim claim, Parcel parcel, Outcome outcome, Instant now) {
        String warning = outcome.problem();
        if (!warning.isEmpty()) {
            LOG.warnf("Sent to %s, but %s", claim.destination(), warning);
        } else if (claim.failuresInARow() > 0) {
            LOG.infof("%s takes alerts again", claim.destination());
        }
        return channels.recordSent(claim.destination(), now, warning)
                .chain(() -> lanes.release(claim, now, now.plus(parcel.rest()), 0))
                .chain(() -> Steps.forEach(
                        parcel.isTest() ? List.of() : outcome.deferred(),
                        (String address) -> deliveries.copyTo(
                                address, parcel.deliveries(), parcel.target().language(), now)))
                .chain(() -> deliveries.finish(parcel.deliveries(), State.SENT, warning, now));
    }

    private Uni<Void> recordRefused(Claim claim, Parcel parcel, String problem, Instant now) {
        LOG.warnf("Gave up a message to %s: %s", claim.destination(), problem);
        return channels.recordError(claim.destination(), now, problem)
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
        return channels.recordError(claim.destination(), now, outcome.problem())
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
