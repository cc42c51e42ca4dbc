/** Keeps the history from growing without end. */
@NullMarked
package dev.assay.master.retention;

import org.jspecify.annotations.NullMarked;
