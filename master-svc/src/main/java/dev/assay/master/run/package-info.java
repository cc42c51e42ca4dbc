/** Starts, cancels and retries runs. */
@NullMarked
package dev.assay.master.run;

import org.jspecify.annotations.NullMarked;
