/** Turns REST calls into gRPC calls, as the table of routes says. */
@NullMarked
package dev.assay.bff.rest;

import org.jspecify.annotations.NullMarked;
