/** Who is calling, and whether they may. */
@NullMarked
package dev.assay.master.access;

import org.jspecify.annotations.NullMarked;
