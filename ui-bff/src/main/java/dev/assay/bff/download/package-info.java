/** Failing rows as a file. */
@NullMarked
package dev.assay.bff.download;

import org.jspecify.annotations.NullMarked;
