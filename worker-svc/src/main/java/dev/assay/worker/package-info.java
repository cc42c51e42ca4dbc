/** Starts and stops a worker: the only service that connects to a data source. */
@NullMarked
package dev.assay.worker;

import org.jspecify.annotations.NullMarked;
