/** Records who changed what. */
@NullMarked
package dev.assay.master.audit;

import org.jspecify.annotations.NullMarked;
