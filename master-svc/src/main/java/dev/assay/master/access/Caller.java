package dev.assay.master.access;

import static java.util.Objects.requireNonNull;

import dev.assay.v1.User;
import io.grpc.Context;

/** The user behind a call. */
public record Caller(long userId, String name, User.Role role) {
    static final Context.Key<Caller> KEY = Context.key("caller");

    /** Call it first thing in an RPC's method: gRPC's context does not follow reactive steps. */
    public static Caller current() {
        return requireNonNull(KEY.get(), "no caller: this is not an RPC's own thread");
    }

    public boolean isAdmin() {
        return role == User.Role.ADMIN;
    }
}
