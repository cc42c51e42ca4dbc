/** Drains each destination's deliveries, with retries and under its rate limit. */
@NullMarked
package dev.assay.monitor.send;

import org.jspecify.annotations.NullMarked;
