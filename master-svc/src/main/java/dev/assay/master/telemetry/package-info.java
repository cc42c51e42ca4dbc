/** The master's metrics. */
@NullMarked
package dev.assay.master.telemetry;

import org.jspecify.annotations.NullMarked;
