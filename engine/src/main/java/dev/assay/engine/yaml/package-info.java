/** Reads files as people save them into YAML nodes that know their place, and writes such nodes back. */
@NullMarked
package dev.assay.engine.yaml;

import org.jspecify.annotations.NullMarked;
