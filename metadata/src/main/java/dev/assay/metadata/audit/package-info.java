/** The record of who changed what. */
@NullMarked
package dev.assay.metadata.audit;

import org.jspecify.annotations.NullMarked;
