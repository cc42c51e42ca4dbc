/** Sums up the newest results. */
@NullMarked
package dev.assay.metadata.score;

import org.jspecify.annotations.NullMarked;
