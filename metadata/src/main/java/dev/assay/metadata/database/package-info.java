/** The connection to the metadata database, and transactions on it. */
@NullMarked
package dev.assay.metadata.database;

import org.jspecify.annotations.NullMarked;
