/** What an alert says, whatever carries it. */
@NullMarked
package dev.assay.monitor.message;

import org.jspecify.annotations.NullMarked;
