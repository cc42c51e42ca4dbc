/** Incidents, their timelines, and who has been told of them. */
@NullMarked
package dev.assay.metadata.incident;

import org.jspecify.annotations.NullMarked;
