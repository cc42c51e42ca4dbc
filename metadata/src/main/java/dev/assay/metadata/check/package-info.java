/** Checks and their versions. */
@NullMarked
package dev.assay.metadata.check;

import org.jspecify.annotations.NullMarked;
