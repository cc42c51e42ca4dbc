/** The timer that drives the monitor. */
@NullMarked
package dev.assay.monitor.loop;

import org.jspecify.annotations.NullMarked;
