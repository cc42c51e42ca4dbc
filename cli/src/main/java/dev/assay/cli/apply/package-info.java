/** {@code assay apply}: from an {@code assay.yml} to the master, and from its problems back to lines. */
@NullMarked
package dev.assay.cli.apply;

import org.jspecify.annotations.NullMarked;
