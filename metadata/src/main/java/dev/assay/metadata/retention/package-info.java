/** Deletes old history. */
@NullMarked
package dev.assay.metadata.retention;

import org.jspecify.annotations.NullMarked;
