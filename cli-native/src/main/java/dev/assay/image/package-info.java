/** What the command needs to become a native image. */
@NullMarked
package dev.assay.image;

import org.jspecify.annotations.NullMarked;
