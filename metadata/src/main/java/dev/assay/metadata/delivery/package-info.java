/** The outbox of alerts: results that wait for a monitor, their deliveries, and the queues that these wait in. */
@NullMarked
package dev.assay.metadata.delivery;

import org.jspecify.annotations.NullMarked;
