/** Finds what is missing before a command fails for want of it. */
@NullMarked
package dev.assay.cli.doctor;

import org.jspecify.annotations.NullMarked;
