/** How each type of channel formats and sends a message. A channel never retries: it says whether that could help. */
@NullMarked
package dev.assay.monitor.channel;

import org.jspecify.annotations.NullMarked;
