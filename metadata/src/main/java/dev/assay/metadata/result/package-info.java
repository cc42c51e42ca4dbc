/** Results, and the summaries that are kept in step with them. */
@NullMarked
package dev.assay.metadata.result;

import org.jspecify.annotations.NullMarked;
