/** {@code assay up}: a whole installation as child processes of one command. */
@NullMarked
package dev.assay.cli.up;

import org.jspecify.annotations.NullMarked;
