/** What a source says about its databases, tables and columns. */
@NullMarked
package dev.assay.engine.catalog;

import org.jspecify.annotations.NullMarked;
