/** The stream of results that other platforms follow. */
@NullMarked
package dev.assay.master.watch;

import org.jspecify.annotations.NullMarked;
