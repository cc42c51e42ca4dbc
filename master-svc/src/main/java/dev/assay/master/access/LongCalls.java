package dev.assay.master.access;

import dev.assay.master.rpc.Refusal;
import dev.assay.metadata.account.TokenStore;
import dev.assay.v1.Problem;
import io.grpc.Status;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Limits the calls that stay open on this master, and holds them to their credential while they do. */
@Singleton
public class LongCalls {
    private final TokenStore tokens;
    private final Clock clock;
    private final Set<LongCall> open = new HashSet<>();

    LongCalls(TokenStore tokens, Clock clock) {
        this.tokens = tokens;
        this.clock = clock;
    }

    /** Calls that share a limit. {@code name} is a plural, for messages. */
    public record Kind(String name, int max, int maxOfUser) {}

    /** Admits the current RPC, on its own thread. The call must be closed. */
    public synchronized LongCall open(Kind kind) {
        LongCall call = new LongCall(
                kind, Caller.current().userId(), PresentedToken.current().id(), Peer.current(), System.nanoTime());
        List<LongCall> others =
                open.stream().filter(other -> other.kind().equals(kind)).toList();
        if (others.size() >= kind.max()) {
            throw full("a master serves at most " + kind.max() + " " + kind.name(), kind.max());
        }
        if (others.stream().filter(other -> other.userId() == call.userId()).count() >= kind.maxOfUser()) {
            throw full("a user may have " + kind.maxOfUser() + " " + kind.name() + " on one master", kind.maxOfUser());
        }
        open.add(call);
        return call;
    }

    public synchronized void close(LongCall call) {
        open.remove(call);
    }

    /** In the open transaction. Fails if the client has gone, or its token no longer holds. */
    public Uni<Boolean> requireWanted(LongCall call) {
        if (call.peer().isGone()) {
            return Uni.createFrom().failure(Status.CANCELLED.asRuntimeException());
        }
        return tokens.isValid(call.tokenId(), clock.instant()).invoke(isValid -> {
            if (!isValid) {
                throw Status.UNAUTHENTICATED
                        .withDescription("the token has expired or was revoked")
                        .asRuntimeException();
            }
        });
    }

    private static Refusal full(String limit, int max) {
        return Refusal.of("", Problem.Reason.RATE_LIMITED, limit + "; try again when one has ended", "max", max);
    }
}
