/** {@code assay import soda}: from a folder of SodaCL and its configuration to sources and stored checks. */
@NullMarked
package dev.assay.cli.soda;

import org.jspecify.annotations.NullMarked;
