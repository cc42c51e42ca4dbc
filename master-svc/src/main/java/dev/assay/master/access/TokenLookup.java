package dev.assay.master.access;

import static java.util.Objects.requireNonNull;

import dev.assay.metadata.account.TokenStore;
import dev.assay.metadata.database.Transactions;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Finds tokens, and limits the queries that unknown ones cost. They share one user's rate. Past it, a list of all valid
 * tokens screens the calls, since refusing by address would shut out everyone behind the web app.
 */
@Singleton
class TokenLookup {
    // No account has this id.
    private static final long NOBODY = 0;
    private static final Duration SCREEN_LIFE = Duration.ofSeconds(1);

    private record Screen(Instant madeAt, Uni<Set<String>> validHashes) {
        boolean holdsAt(Instant now) {
            return Duration.between(madeAt, now).abs().compareTo(SCREEN_LIFE) < 0;
        }
    }

    private final AtomicReference<Screen> screen =
            new AtomicReference<>(new Screen(Instant.EPOCH, Uni.createFrom().item(Set.of())));
    private final TokenStore tokens;
    private final RateLimit rateLimit;
    private final Transactions transactions;

    TokenLookup(TokenStore tokens, RateLimit rateLimit, Transactions transactions) {
        this.tokens = tokens;
        this.rateLimit = rateLimit;
        this.transactions = transactions;
    }

    Uni<Optional<TokenStore.Grant>> find(String secret, Instant now) {
        String hash = Tokens.hash(secret);
        Screen current = requireNonNull(screen.get());
        Uni<Boolean> mayBeValid = current.holdsAt(now)
                ? current.validHashes().map(valid -> valid.contains(hash))
                : Uni.createFrom().item(true);
        return mayBeValid.chain(isWorthAQuery ->
                isWorthAQuery ? query(hash, now) : Uni.createFrom().failure(tooMany()));
    }

    private Uni<Optional<TokenStore.Grant>> query(String hash, Instant now) {
        return transactions.run(() -> tokens.findValid(hash, now)).invoke(found -> {
            if (found.isEmpty() && !rateLimit.tryTake(NOBODY, now)) {
                screen.updateAndGet(last -> last.holdsAt(now) ? last : newScreen(now));
                throw tooMany();
            }
        });
    }

    private Screen newScreen(Instant now) {
        return new Screen(
                now, transactions.run(() -> tokens.validHashes(now)).memoize().indefinitely());
    }

    private static RuntimeException tooMany() {
        return RateLimit.refusal("this master gets too many calls with unknown tokens");
    }
}
