/** Admits users' SQL only as one query or one expression. */
@NullMarked
package dev.assay.engine.guard;

import org.jspecify.annotations.NullMarked;
