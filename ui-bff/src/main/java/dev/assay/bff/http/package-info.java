/** What all replies share: headers, compression and errors. */
@NullMarked
package dev.assay.bff.http;

import org.jspecify.annotations.NullMarked;
