/** Data sources, and the datasets that scans find in them. */
@NullMarked
package dev.assay.master.catalog;

import org.jspecify.annotations.NullMarked;
