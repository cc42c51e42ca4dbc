/** SodaCL text to typed checks and back. */
@NullMarked
package dev.assay.engine.sodacl;

import org.jspecify.annotations.NullMarked;
