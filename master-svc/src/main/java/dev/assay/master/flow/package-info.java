/** Shows how rows arrive and how filters thin them out, from the stored results of checks. */
@NullMarked
package dev.assay.master.flow;

import org.jspecify.annotations.NullMarked;
