/** What a bounded sample of a table looks like, and the rules that this suggests. */
@NullMarked
package dev.assay.engine.profile;

import org.jspecify.annotations.NullMarked;
