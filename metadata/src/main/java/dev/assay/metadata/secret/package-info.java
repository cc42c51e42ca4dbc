/** Encryption of the secrets that are stored. */
@NullMarked
package dev.assay.metadata.secret;

import org.jspecify.annotations.NullMarked;
