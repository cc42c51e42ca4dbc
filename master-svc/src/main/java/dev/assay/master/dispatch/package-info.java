/** Leases jobs to workers, and stores what they report. */
@NullMarked
package dev.assay.master.dispatch;

import org.jspecify.annotations.NullMarked;
