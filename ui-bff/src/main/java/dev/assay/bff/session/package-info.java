/** Signing in and out, and finding a request's credential. */
@NullMarked
package dev.assay.bff.session;

import org.jspecify.annotations.NullMarked;
