/** REST for the browser, and the web app's files. */
@NullMarked
package dev.assay.bff;

import org.jspecify.annotations.NullMarked;
