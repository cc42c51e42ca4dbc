/** Takes in results: folds them into incidents, and writes their deliveries. */
@NullMarked
package dev.assay.monitor.incident;

import org.jspecify.annotations.NullMarked;
