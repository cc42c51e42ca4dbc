/** What decides who is told and when: alert rules, silences, groups and the daily summary. */
@NullMarked
package dev.assay.metadata.alerting;

import org.jspecify.annotations.NullMarked;
