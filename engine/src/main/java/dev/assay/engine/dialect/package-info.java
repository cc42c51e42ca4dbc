/** The SQL fragments and catalog queries in which engines differ. */
@NullMarked
package dev.assay.engine.dialect;

import org.jspecify.annotations.NullMarked;
