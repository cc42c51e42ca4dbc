/** The job queue, its leases and its workers. */
@NullMarked
package dev.assay.metadata.queue;

import org.jspecify.annotations.NullMarked;
