/** Quality scores. */
@NullMarked
package dev.assay.master.overview;

import org.jspecify.annotations.NullMarked;
