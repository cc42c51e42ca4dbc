/** Lists what has happened: results, tasks, incidents and partitions. */
@NullMarked
package dev.assay.master.history;

import org.jspecify.annotations.NullMarked;
