/** Column profiles, and the rules that they suggest. */
@NullMarked
package dev.assay.master.profile;

import org.jspecify.annotations.NullMarked;
