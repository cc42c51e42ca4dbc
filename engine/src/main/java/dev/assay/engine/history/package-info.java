/** Judges a measurement against those of earlier dates. It does no I/O, so workers and masters judge alike. */
@NullMarked
package dev.assay.engine.history;

import org.jspecify.annotations.NullMarked;
