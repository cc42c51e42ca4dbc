/** The stage that holds back the alerts of silenced checks. */
@NullMarked
package dev.assay.monitor.silence;

import org.jspecify.annotations.NullMarked;
