package dev.assay.monitor.send;

import dev.assay.metadata.delivery.LaneStore.Claim;

/** A parcel, the claim under which it is sent, and its entry in the delivery log. */
record Attempt(Claim claim, Parcel parcel, long messageId) {}
