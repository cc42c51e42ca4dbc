/** The gRPC connection to the master. */
@NullMarked
package dev.assay.bff.master;

import org.jspecify.annotations.NullMarked;
