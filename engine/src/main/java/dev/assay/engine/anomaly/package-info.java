/** Learns what a series usually does, and says whether its next value fits. It does no I/O. */
@NullMarked
package dev.assay.engine.anomaly;

import org.jspecify.annotations.NullMarked;
