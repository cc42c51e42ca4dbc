package dev.assay.master.account;

import dev.assay.master.access.Tokens;
import dev.assay.master.access.WorkerToken;
import dev.assay.master.rpc.Problems;
import dev.assay.metadata.account.AccountRow;
import dev.assay.metadata.account.AccountStore;
import dev.assay.metadata.account.TokenStore;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Transactions;
import dev.assay.v1.User;
import io.quarkus.runtime.StartupEvent;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import org.eclipse.microprofile.config.Config;

/** Makes the user {@code admin} when there is no account. Once there is one, its two settings are not read. */
@ApplicationScoped
class FirstAdmin {
    private static final String NAME = "admin";
    private static final String PASSWORD_VARIABLE = "ASSAY_ADMIN_PASSWORD";
    private static final String TOKEN_VARIABLE = "ASSAY_ADMIN_TOKEN";

    private final AccountStore accounts;
    private final TokenStore tokens;
    private final PasswordHasher hasher;
    private final WorkerToken workerToken;
    private final Transactions transactions;
    private final Clock clock;

    FirstAdmin(
            AccountStore accounts,
            TokenStore tokens,
            PasswordHasher hasher,
            WorkerToken workerToken,
            Transactions transactions,
            Clock clock) {
        this.accounts = accounts;
        this.tokens = tokens;
        this.hasher = hasher;
        this.workerToken = workerToken;
        this.transactions = transactions;
        this.clock = clock;
    }

    void onStart(@Observes StartupEvent start, Config config) {
        transactions
                .run(accounts::count)
                .chain(count -> count > 0
                        ? Steps.done()
                        : seed(
                                config.getOptionalValue(PASSWORD_VARIABLE, String.class),
                                config.getOptionalValue(TOKEN_VARIABLE, String.class)))
                .await()
                .atMost(Duration.ofMinutes(2));
    }

    Uni<Void> seed(Optional<String> password, Optional<String> token) {
        String checkedPassword = checkPassword(password.orElse("").strip());
        Optional<String> secret = token.map(this::checkToken);
        return hasher.hash(checkedPassword)
                .chain(hash -> transactions.run(() -> insert(hash, secret)))
                // Another master, started at the same time, came first.
                .onFailure(Transactions::isDuplicateKey)
                .recoverWithNull();
    }

    private Uni<Void> insert(String passwordHash, Optional<String> secret) {
        return accounts.add(AccountRow.of(NAME, User.Role.ADMIN, passwordHash, clock.instant()))
                .chain(admin -> secret.isEmpty()
                        ? Steps.done()
                        : tokens.add(Tokens.row(admin.id, TOKEN_VARIABLE, secret.get(), clock.instant()))
                                .replaceWithVoid());
    }

    private static String checkPassword(String password) {
        Problems problems = new Problems();
        PasswordRules.check(problems, PASSWORD_VARIABLE, password, NAME);
        if (!problems.list().isEmpty()) {
            throw new IllegalStateException(
                    PASSWORD_VARIABLE + " " + problems.list().get(0).getMessage()
                            + ": there is no account yet, and it becomes the password of the user admin");
        }
        return password;
    }

    private String checkToken(String value) {
        String token = Tokens.configured(TOKEN_VARIABLE, value);
        if (workerToken.matches(token)) {
            throw new IllegalStateException(TOKEN_VARIABLE + " must differ from ASSAY_WORKER_TOKEN");
        }
        return token;
    }
}
