/** The commands that need no server: {@code scan}, which stands in for {@code soda scan}, and {@code explain}. */
@NullMarked
package dev.assay.cli.scan;

import org.jspecify.annotations.NullMarked;
