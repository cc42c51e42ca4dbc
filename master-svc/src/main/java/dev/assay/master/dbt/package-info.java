/** Takes in dbt projects and the results of their tests. */
@NullMarked
package dev.assay.master.dbt;

import org.jspecify.annotations.NullMarked;
