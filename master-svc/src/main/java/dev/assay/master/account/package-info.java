/** Users, passwords, sign-in and API tokens. */
@NullMarked
package dev.assay.master.account;

import org.jspecify.annotations.NullMarked;
