/** The past that change and anomaly checks are judged against. */
@NullMarked
package dev.assay.metadata.series;

import org.jspecify.annotations.NullMarked;
