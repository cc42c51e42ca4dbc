/** What all RPCs share: refusals, checks on fields, paging, field masks and times. */
@NullMarked
package dev.assay.master.rpc;

import org.jspecify.annotations.NullMarked;
