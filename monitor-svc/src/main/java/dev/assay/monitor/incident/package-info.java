/** Opens, extends and resolves incidents, and decides what to tell of them. */
@NullMarked
package dev.assay.monitor.incident;

import org.jspecify.annotations.NullMarked;
