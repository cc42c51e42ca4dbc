/** What the JDBC drivers need in a native image, beyond what their Quarkus extensions give. */
@NullMarked
package dev.assay.worker.image;

import org.jspecify.annotations.NullMarked;
