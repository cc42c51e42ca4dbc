/** The stage that finds who is to hear of a check, and under which rule. */
@NullMarked
package dev.assay.monitor.match;

import org.jspecify.annotations.NullMarked;
