/** The commands of someone on call: look at an incident, acknowledge it, resolve it, or silence its check. */
@NullMarked
package dev.assay.cli.oncall;

import org.jspecify.annotations.NullMarked;
