/** Read-only, time-limited connections to users' databases. */
@NullMarked
package dev.assay.engine.source;

import org.jspecify.annotations.NullMarked;
