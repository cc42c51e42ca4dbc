/** Each dataset's latest profile. */
@NullMarked
package dev.assay.metadata.profile;

import org.jspecify.annotations.NullMarked;
