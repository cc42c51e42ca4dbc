package dev.assay.master.account;

import dev.assay.master.access.Caller;
import dev.assay.master.access.PresentedToken;
import dev.assay.master.access.Tokens;
import dev.assay.master.audit.AuditLog;
import dev.assay.master.rpc.Problems;
import dev.assay.master.rpc.Refusal;
import dev.assay.master.rpc.Times;
import dev.assay.metadata.account.AccountRow;
import dev.assay.metadata.account.AccountStore;
import dev.assay.metadata.account.TokenRow;
import dev.assay.metadata.account.TokenStore;
import dev.assay.metadata.database.Transactions;
import dev.assay.v1.ChangePasswordRequest;
import dev.assay.v1.Problem;
import dev.assay.v1.SignInRequest;
import dev.assay.v1.SignInResponse;
import io.grpc.Status;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;

/** Signing in and out, and changing one's own password. */
@ApplicationScoped
class SignIns {
    static final Duration LIFETIME = Duration.ofHours(24);
    static final int MAX_PER_USER = 50;

    private final PasswordCheck passwords;
    private final PasswordHasher hasher;
    private final AccountStore accounts;
    private final TokenStore tokens;
    private final UserSources sources;
    private final AuditLog audit;
    private final Transactions transactions;
    private final Clock clock;

    SignIns(
            PasswordCheck passwords,
            PasswordHasher hasher,
            AccountStore accounts,
            TokenStore tokens,
            UserSources sources,
            AuditLog audit,
            Transactions transactions,
            Clock clock) {
        this.passwords = passwords;
        this.hasher = hasher;
        this.accounts = accounts;
        this.tokens = tokens;
        this.sources = sources;
        this.audit = audit;
        this.transactions = transactions;
        this.clock = clock;
    }

    Uni<SignInResponse> signIn(SignInRequest request) {
        Problems problems = new Problems();
        problems.required("name", request.getName(), Users.MAX_NAME_LENGTH);
        problems.required("password", request.getPassword(), PasswordRules.MAX_LENGTH);
        problems.throwIfAny();
        Supplier<Refusal> wrong =
                () -> Refusal.of("", Problem.Reason.WRONG_CREDENTIALS, "the name or the password is wrong");
        return passwords
                .verify(request.getName(), request.getPassword())
                .map(verified -> verified.orElseThrow(wrong))
                .chain(account -> whilePasswordStands(account, wrong, () -> open(account)));
    }

    Uni<Void> signOut(PresentedToken token) {
        if (!token.isSignIn()) {
            throw Refusal.of(
                    "", Problem.Reason.WRONG_STATE, "this is an API token, not a sign-in; DeleteApiToken revokes it");
        }
        return transactions.run(() -> tokens.delete(token.id()));
    }

    Uni<Void> changePassword(Caller caller, PresentedToken token, ChangePasswordRequest request) {
        Problems problems = new Problems();
        problems.required("current_password", request.getCurrentPassword(), PasswordRules.MAX_LENGTH);
        PasswordRules.check(problems, "new_password", request.getNewPassword(), caller.name());
        problems.throwIfAny();
        // Not UNAUTHENTICATED, which would tell the client that its token is no longer good.
        Supplier<Refusal> wrong = () -> Refusal.of(
                Status.Code.INVALID_ARGUMENT,
                List.of(Problems.problem("current_password", Problem.Reason.WRONG_CREDENTIALS, "is wrong")));
        return passwords
                .verify(caller.name(), request.getCurrentPassword())
                .map(verified -> verified.orElseThrow(wrong))
                .chain(account -> hasher.hash(request.getNewPassword())
                        .chain(hash -> whilePasswordStands(account, wrong, () -> replace(caller, token, hash))));
    }

    // Hashing takes a while and holds no lock. A password that was reset meanwhile must open nothing.
    private <T> Uni<T> whilePasswordStands(AccountRow account, Supplier<Refusal> wrong, Supplier<Uni<T>> work) {
        return transactions.run(() -> accounts.lockIfPasswordIs(account.id, account.passwordHash)
                .chain(stands -> stands ? work.get() : Uni.createFrom().failure(wrong.get())));
    }

    private Uni<Void> replace(Caller caller, PresentedToken token, String hash) {
        return accounts.setPassword(caller.userId(), hash)
                .call(() -> tokens.endSignIns(caller.userId(), token.id()))
                .call(() -> audit.record(caller, "user.change_password", caller.name(), ""));
    }

    /** In the open transaction. */
    Uni<SignInResponse> open(AccountRow account) {
        String secret = Tokens.newSecret();
        Instant expiry = clock.instant().plus(LIFETIME);
        TokenRow token = Tokens.row(account.id, "", secret, clock.instant());
        token.isSignIn = true;
        token.expiresAt = expiry;
        Caller caller = new Caller(account.id, account.name, account.role);
        return tokens.add(token)
                .call(() -> tokens.keepNewestSignIns(account.id, MAX_PER_USER))
                .call(() -> audit.record(caller, "user.sign_in", account.name, ""))
                .chain(() -> sources.message(account))
                .map(user -> SignInResponse.newBuilder()
                        .setToken(secret)
                        .setExpireTime(Times.timestamp(expiry))
                        .setUser(user)
                        .build());
    }
}
