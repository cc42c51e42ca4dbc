/** The environment, as the services read it. */
@NullMarked
package dev.assay.runtime.settings;

import org.jspecify.annotations.NullMarked;
