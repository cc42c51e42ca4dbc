/** The stage that times alerts, so that a lone one goes at once and a storm takes few messages. */
@NullMarked
package dev.assay.monitor.group;

import org.jspecify.annotations.NullMarked;
