/** Runs checks against sources, in as few table scans as possible. Start at {@link dev.assay.engine.scan.Scan}. */
@NullMarked
package dev.assay.engine.scan;

import org.jspecify.annotations.NullMarked;
