/** What MariaDB's driver needs in a native image, for sources and for the metadata database alike. */
@NullMarked
package dev.assay.runtime.image;

import org.jspecify.annotations.NullMarked;
