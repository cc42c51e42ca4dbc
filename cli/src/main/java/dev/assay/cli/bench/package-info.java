/** The benchmarks behind {@code assay bench}. */
@NullMarked
package dev.assay.cli.bench;

import org.jspecify.annotations.NullMarked;
