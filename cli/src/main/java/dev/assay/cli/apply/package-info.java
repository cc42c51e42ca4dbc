/** Checks as code: from an {@code assay.yml} to the master, and back. */
@NullMarked
package dev.assay.cli.apply;

import org.jspecify.annotations.NullMarked;
