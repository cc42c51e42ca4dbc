/** The partition table, and the sweeps that keep it up to date. */
@NullMarked
package dev.assay.metadata.partition;

import org.jspecify.annotations.NullMarked;
