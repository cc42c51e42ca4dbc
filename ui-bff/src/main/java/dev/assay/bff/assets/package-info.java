/** Serves the built web app. */
@NullMarked
package dev.assay.bff.assets;

import org.jspecify.annotations.NullMarked;
