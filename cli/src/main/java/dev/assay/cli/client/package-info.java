/** The connection to a master. */
@NullMarked
package dev.assay.cli.client;

import org.jspecify.annotations.NullMarked;
