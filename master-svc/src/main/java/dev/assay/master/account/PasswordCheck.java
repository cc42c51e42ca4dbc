package dev.assay.master.account;

import dev.assay.master.rpc.Refusal;
import dev.assay.metadata.account.AccountRow;
import dev.assay.metadata.account.AccountStore;
import dev.assay.metadata.database.Transactions;
import dev.assay.v1.Problem;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;

/** Tries a name and a password, under a rate limit. An unknown name takes the same steps as a wrong password. */
@ApplicationScoped
class PasswordCheck {
    static final int MAX_TRIES = 10;
    static final Duration WINDOW = Duration.ofMinutes(5);
    // Many times the passwords that one thread can hash in a window.
    private static final int MAX_NAMES = 20_000;

    private final GuessLimit limit = new GuessLimit(MAX_TRIES, WINDOW, MAX_NAMES);
    private final AccountStore accounts;
    private final PasswordHasher hasher;
    private final Transactions transactions;
    private final Clock clock;

    PasswordCheck(AccountStore accounts, PasswordHasher hasher, Transactions transactions, Clock clock) {
        this.accounts = accounts;
        this.hasher = hasher;
        this.transactions = transactions;
        this.clock = clock;
    }

    /** The user, if the password is theirs. */
    Uni<Optional<AccountRow>> verify(String name, String password) {
        String key = AccountRow.keyOf(name);
        Duration wait = limit.take(key, clock.instant());
        if (!wait.isZero()) {
            long seconds = wait.plusMillis(999).toSeconds();
            throw Refusal.of(
                    "",
                    Problem.Reason.RATE_LIMITED,
                    "too many wrong passwords; try again in " + seconds + " seconds",
                    "seconds",
                    seconds);
        }
        return transactions
                .run(() -> accounts.find(name))
                .map(found -> found.filter(user -> user.externalId == null))
                .chain(found -> hasher.matches(
                                password, found.map(user -> user.passwordHash).orElseGet(hasher::decoy))
                        .map(matches -> found.filter(user -> matches)))
                .onFailure()
                .invoke(() -> limit.giveBack(key))
                .invoke(verified -> verified.ifPresent(this::unlock));
    }

    void unlock(AccountRow account) {
        limit.forget(account.nameKey);
    }
}
