/** What the subcommands of {@code assay import} share. */
@NullMarked
package dev.assay.cli.imports;

import org.jspecify.annotations.NullMarked;
