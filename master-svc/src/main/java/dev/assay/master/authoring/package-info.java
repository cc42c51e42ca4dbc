/** Help with writing a check: the form, trying it and its cost. Saves nothing. */
@NullMarked
package dev.assay.master.authoring;

import org.jspecify.annotations.NullMarked;
