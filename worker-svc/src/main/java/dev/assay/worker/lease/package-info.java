/** The worker's side of the lease protocol: one stream, credits, heartbeats and reports. */
@NullMarked
package dev.assay.worker.lease;

import org.jspecify.annotations.NullMarked;
