/** Alert rules, silences and the daily summary, as users define them. */
@NullMarked
package dev.assay.master.alerting;

import org.jspecify.annotations.NullMarked;
