package dev.assay.master.access;

import static java.util.Objects.requireNonNull;

import io.grpc.Context;

/** The user's token that a call came with. */
public record PresentedToken(long id, boolean isSignIn) {
    static final Context.Key<PresentedToken> KEY = Context.key("token");

    /** Like {@link Caller#current}, it works only at the start of an RPC's method. */
    public static PresentedToken current() {
        return requireNonNull(KEY.get(), "no token: this is not an RPC's own thread");
    }
}
