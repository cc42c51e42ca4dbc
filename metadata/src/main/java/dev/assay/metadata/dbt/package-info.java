/** What is kept of dbt projects: their tests and their lineage. */
@NullMarked
package dev.assay.metadata.dbt;

import org.jspecify.annotations.NullMarked;
