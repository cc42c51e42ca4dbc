/** Applies a whole configuration at once. */
@NullMarked
package dev.assay.master.apply;

import org.jspecify.annotations.NullMarked;
