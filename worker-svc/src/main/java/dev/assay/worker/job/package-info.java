/** Executes each kind of job with the engine. Knows nothing of streams or retries. */
@NullMarked
package dev.assay.worker.job;

import org.jspecify.annotations.NullMarked;
