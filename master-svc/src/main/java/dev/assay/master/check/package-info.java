/** Saves and lists checks. */
@NullMarked
package dev.assay.master.check;

import org.jspecify.annotations.NullMarked;
