/** The form in which secrets are stored. */
@NullMarked
package dev.assay.runtime.secret;

import org.jspecify.annotations.NullMarked;
