/** The daily summary. */
@NullMarked
package dev.assay.monitor.summary;

import org.jspecify.annotations.NullMarked;
