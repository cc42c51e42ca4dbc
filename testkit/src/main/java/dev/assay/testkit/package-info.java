/** Throwaway databases on the real servers that {@code bin/test} starts. */
@NullMarked
package dev.assay.testkit;

import org.jspecify.annotations.NullMarked;
