/** Users and their tokens. */
@NullMarked
package dev.assay.metadata.account;

import org.jspecify.annotations.NullMarked;
