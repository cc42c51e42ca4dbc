/** Stored templates. */
@NullMarked
package dev.assay.metadata.template;

import org.jspecify.annotations.NullMarked;
