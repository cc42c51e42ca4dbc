/** Runs and their tasks. */
@NullMarked
package dev.assay.metadata.run;

import org.jspecify.annotations.NullMarked;
