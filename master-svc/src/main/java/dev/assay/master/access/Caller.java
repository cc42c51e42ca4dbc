package dev.assay.master.access;

import static java.util.Objects.requireNonNull;

import dev.assay.metadata.database.Texts;
import dev.assay.v1.User;
import io.grpc.Context;
import io.grpc.Status;
import java.util.Collection;
import java.util.Optional;
import java.util.Set;

/**
 * The user behind a call.
 *
 * @param onlySources present for an editor who is limited to those
 */
public record Caller(long userId, String name, User.Role role, Optional<Set<String>> onlySources) {
    static final Context.Key<Caller> KEY = Context.key("caller");

    public Caller(long userId, String name, User.Role role) {
        this(userId, name, role, Optional.empty());
    }

    /** Call it first thing in an RPC's method: gRPC's context does not follow reactive steps. */
    public static Caller current() {
        return requireNonNull(KEY.get(), "no caller: this is not an RPC's own thread");
    }

    /** The interceptor sees to a request's own target. Call this for the other sources that a check reads. */
    public void requireSources(Collection<String> names) {
        for (String source : names) {
            if (onlySources.isPresent() && !onlySources.get().contains(source)) {
                throw Status.PERMISSION_DENIED
                        .withDescription(
                                "the source " + Texts.cut(source, 100) + " is not one of those that you may edit")
                        .asRuntimeException();
            }
        }
    }

    public boolean isAdmin() {
        return role == User.Role.ADMIN;
    }
}
