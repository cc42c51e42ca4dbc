/** Converts the rule form's message to SodaCL and back. Nothing that a scan runs depends on it. */
@NullMarked
package dev.assay.engine.form;

import org.jspecify.annotations.NullMarked;
