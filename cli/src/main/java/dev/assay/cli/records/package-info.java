/** {@code assay run} and {@code assay get}, which print records as a table or as JSON. */
@NullMarked
package dev.assay.cli.records;

import org.jspecify.annotations.NullMarked;
