/** Data sources, their datasets and partitions. */
@NullMarked
package dev.assay.metadata.catalog;

import org.jspecify.annotations.NullMarked;
