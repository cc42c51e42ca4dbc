/** Alert channels. */
@NullMarked
package dev.assay.metadata.channel;

import org.jspecify.annotations.NullMarked;
