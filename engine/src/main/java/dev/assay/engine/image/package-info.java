/** What the JDBC drivers need in a native image, beyond what their Quarkus extensions give. */
@NullMarked
package dev.assay.engine.image;

import org.jspecify.annotations.NullMarked;
