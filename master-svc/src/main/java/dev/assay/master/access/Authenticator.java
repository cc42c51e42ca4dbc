package dev.assay.master.access;

import dev.assay.metadata.account.AccountRow;
import dev.assay.metadata.account.AccountSources;
import dev.assay.metadata.database.Transactions;
import dev.assay.v1.Access;
import dev.assay.v1.User;
import io.grpc.Context;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Judges a credential against a rule. Nothing is cached, so a revocation holds at once on every master. */
@ApplicationScoped
class Authenticator {
    private static final Pattern BEARER = Pattern.compile("(?i)bearer +(\\S+)");

    private final WorkerToken workerToken;
    private final TokenLookup tokens;
    private final AccountSources sources;
    private final RateLimit rateLimit;
    private final Transactions transactions;
    private final Clock clock;

    Authenticator(
            WorkerToken workerToken,
            TokenLookup tokens,
            AccountSources sources,
            RateLimit rateLimit,
            Transactions transactions,
            Clock clock) {
        this.workerToken = workerToken;
        this.tokens = tokens;
        this.sources = sources;
        this.rateLimit = rateLimit;
        this.transactions = transactions;
        this.clock = clock;
    }

    /** {@code context} with the caller in it, or a failure with the status to answer. */
    Uni<Context> admit(Access rule, @Nullable String authorization, Context context) {
        Matcher bearer = BEARER.matcher(authorization == null ? "" : authorization.strip());
        if (!bearer.matches()) {
            return Uni.createFrom().failure(unauthenticated("send the header 'authorization: Bearer TOKEN'"));
        }
        String secret = bearer.group(1);
        if (workerToken.matches(secret)) {
            return rule == Access.ACCESS_WORKER
                    ? Uni.createFrom().item(context)
                    : Uni.createFrom().failure(denied(rule));
        }
        return tokens.find(secret, clock.instant())
                .map(found -> found.orElseThrow(() -> unauthenticated("the token is unknown, expired or revoked")))
                .chain(grant -> caller(rule, grant.account())
                        .map(caller -> context.withValues(
                                Caller.KEY,
                                caller,
                                PresentedToken.KEY,
                                new PresentedToken(grant.token().id, grant.token().isSignIn))));
    }

    private Uni<Caller> caller(Access rule, AccountRow account) {
        rateLimit.take(account.id, clock.instant());
        if (!AccessRules.admits(rule, account.role)) {
            throw denied(rule);
        }
        if (rule != Access.ACCESS_EDITOR || account.role != User.Role.EDITOR || !account.isLimited) {
            return Uni.createFrom().item(new Caller(account.id, account.name, account.role));
        }
        return transactions
                .run(() -> sources.names(account))
                .map(names -> new Caller(account.id, account.name, account.role, Optional.of(Set.copyOf(names))));
    }

    private static StatusRuntimeException unauthenticated(String cause) {
        return Status.UNAUTHENTICATED.withDescription(cause).asRuntimeException();
    }

    private static StatusRuntimeException denied(Access rule) {
        return Status.PERMISSION_DENIED
                .withDescription(AccessRules.describe(rule))
                .asRuntimeException();
    }
}
