/** Incidents. */
@NullMarked
package dev.assay.metadata.incident;

import org.jspecify.annotations.NullMarked;
