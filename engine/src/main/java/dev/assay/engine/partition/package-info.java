/** Tables that are cut by time: the rows of one partition, and whether they have changed. */
@NullMarked
package dev.assay.engine.partition;

import org.jspecify.annotations.NullMarked;
