/** What an alert says, whatever carries it. The monitor sends these words, and the master previews them. */
@NullMarked
package dev.assay.metadata.message;

import org.jspecify.annotations.NullMarked;
