/** The API of alert channels. */
@NullMarked
package dev.assay.master.channel;

import org.jspecify.annotations.NullMarked;
