/** The root of the {@code assay} command, and what its subcommands share. */
@NullMarked
package dev.assay.cli;

import org.jspecify.annotations.NullMarked;
