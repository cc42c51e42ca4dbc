/** Reads dbt's files, and turns their tests into checks. */
@NullMarked
package dev.assay.cli.dbt;

import org.jspecify.annotations.NullMarked;
