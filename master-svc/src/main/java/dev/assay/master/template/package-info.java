/** Checks with blanks, and filling them in. */
@NullMarked
package dev.assay.master.template;

import org.jspecify.annotations.NullMarked;
