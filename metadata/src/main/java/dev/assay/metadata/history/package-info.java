/** Reads what has happened: results, tasks, incidents and partitions. */
@NullMarked
package dev.assay.metadata.history;

import org.jspecify.annotations.NullMarked;
