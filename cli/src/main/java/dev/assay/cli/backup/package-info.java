/** Backing up the metadata database, and restoring it. */
@NullMarked
package dev.assay.cli.backup;

import org.jspecify.annotations.NullMarked;
