/** What people do with incidents: read, acknowledge, assign, comment on and resolve them. */
@NullMarked
package dev.assay.master.incident;

import org.jspecify.annotations.NullMarked;
