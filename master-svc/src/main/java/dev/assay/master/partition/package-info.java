/** Partitioned datasets: which partitions are lost or changed, and checking them again. */
@NullMarked
package dev.assay.master.partition;

import org.jspecify.annotations.NullMarked;
