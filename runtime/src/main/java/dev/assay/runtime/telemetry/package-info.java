/** What a service tells its operators: metrics, logs and traces. */
@NullMarked
package dev.assay.runtime.telemetry;

import org.jspecify.annotations.NullMarked;
