/** A small shop with planted faults, and the checks that find them. */
@NullMarked
package dev.assay.cli.demo;

import org.jspecify.annotations.NullMarked;
