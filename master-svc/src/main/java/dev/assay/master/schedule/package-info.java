/** Turns schedules into runs and scans. */
@NullMarked
package dev.assay.master.schedule;

import org.jspecify.annotations.NullMarked;
