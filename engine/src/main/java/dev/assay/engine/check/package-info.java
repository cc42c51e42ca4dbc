/** The immutable, typed model of checks, which SodaCL and the rule form both describe. */
@NullMarked
package dev.assay.engine.check;

import org.jspecify.annotations.NullMarked;
