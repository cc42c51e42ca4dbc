/** TLS between the services. */
@NullMarked
package dev.assay.runtime.tls;

import org.jspecify.annotations.NullMarked;
