/** Keeps what change and anomaly checks measured, and keeps their results true to it. */
@NullMarked
package dev.assay.master.series;

import org.jspecify.annotations.NullMarked;
