package dev.assay.master.account;

import dev.assay.master.access.Caller;
import dev.assay.master.audit.AuditLog;
import dev.assay.master.rpc.Page;
import dev.assay.master.rpc.Problems;
import dev.assay.master.rpc.Refusal;
import dev.assay.master.rpc.Slice;
import dev.assay.metadata.account.AccountRow;
import dev.assay.metadata.account.AccountStore;
import dev.assay.metadata.account.TokenStore;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Transactions;
import dev.assay.v1.Problem;
import dev.assay.v1.UpdateUserRequest;
import dev.assay.v1.User;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** What admins do with users. */
@ApplicationScoped
class Users {
    static final int MAX_NAME_LENGTH = 64;
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{M}\\p{N}_.@+-]*");

    private final AccountStore accounts;
    private final TokenStore tokens;
    private final PasswordHasher hasher;
    private final PasswordCheck passwords;
    private final UserSources sources;
    private final AuditLog audit;
    private final Transactions transactions;
    private final Clock clock;

    Users(
            AccountStore accounts,
            TokenStore tokens,
            PasswordHasher hasher,
            PasswordCheck passwords,
            UserSources sources,
            AuditLog audit,
            Transactions transactions,
            Clock clock) {
        this.accounts = accounts;
        this.tokens = tokens;
        this.hasher = hasher;
        this.passwords = passwords;
        this.sources = sources;
        this.audit = audit;
        this.transactions = transactions;
        this.clock = clock;
    }

    static boolean isValidName(String name) {
        return name.length() <= MAX_NAME_LENGTH
                && AccountRow.keyOf(name).length() <= MAX_NAME_LENGTH
                && NAME.matcher(name).matches();
    }

    Uni<User> get(String name) {
        return transactions.run(() -> require(name).chain(sources::message));
    }

    Uni<Slice<User>> list(Page page) {
        return transactions
                .run(() -> accounts.page(page.offset(), page.size() + 1)
                        .chain(found -> Steps.map(found, sources::message)))
                .map(users -> Slice.byOffset(page, users));
    }

    Uni<User> create(Caller caller, User user) {
        String name = user.getName().strip();
        Problems problems = new Problems().at("user");
        // A few letters stand for several, so the key can be longer than the name.
        if (problems.required("name", name, MAX_NAME_LENGTH)
                && problems.maxLength("name", AccountRow.keyOf(name), MAX_NAME_LENGTH)
                && !NAME.matcher(name).matches()) {
            problems.add("name", Problem.Reason.INVALID_NAME, "may hold only letters, digits and _ . @ + -");
        }
        checkRole(problems, user.getRole());
        PasswordRules.check(problems, "password", user.getPassword(), name);
        problems.throwIfAny();
        return hasher.hash(user.getPassword())
                .chain(hash ->
                        transactions.run(() -> accounts.add(AccountRow.of(name, user.getRole(), hash, clock.instant()))
                                .call(() -> audit.record(caller, "user.create", name, describe(user.getRole())))
                                .call(account -> sources.set(caller, account, user))
                                .chain(sources::message)))
                .onFailure(Transactions::isDuplicateKey)
                .transform(duplicate -> Refusal.alreadyExists("user.name", "user", name));
    }

    /** A new password ends the user's sign-ins, except the one that sets it. */
    Uni<User> update(Caller caller, long callersTokenId, UpdateUserRequest request) {
        User user = request.getUser();
        List<String> mask = request.getUpdateMask().getPathsList();
        boolean setsRole = mask.isEmpty() ? user.getRoleValue() != 0 : mask.contains("role") || mask.contains("*");
        boolean setsPassword =
                mask.isEmpty() ? !user.getPassword().isEmpty() : mask.contains("password") || mask.contains("*");
        // Taking away an editor's last source must not give them all.
        boolean liftsLimit = mask.contains("is_limited") || mask.contains("*");
        boolean setsSources =
                mask.isEmpty() ? UserSources.isLimited(user) : mask.contains("data_source_names") || liftsLimit;
        Problems problems = new Problems();
        mask.stream()
                .filter(path -> !List.of("role", "password", "data_source_names", "is_limited", "*")
                        .contains(path))
                .findFirst()
                .ifPresent(path -> problems.add(
                        "update_mask",
                        Problem.Reason.INVALID,
                        "may name only role, password, data_source_names and is_limited, not " + path));
        if (setsRole) {
            checkRole(problems.at("user"), user.getRole());
        }
        if (setsPassword) {
            PasswordRules.check(problems.at("user"), "password", user.getPassword(), request.getName());
        }
        problems.throwIfAny();
        Uni<Optional<String>> hashed = setsPassword
                ? hasher.hash(user.getPassword()).map(Optional::of)
                : Uni.createFrom().item(Optional.empty());
        return hashed.chain(hash -> transactions.run(() -> require(request.getName())
                        .call(account -> setsRole ? setRole(caller, account, user.getRole()) : Steps.done())
                        .call(account -> setsSources
                                ? sources.set(
                                        caller,
                                        account,
                                        liftsLimit || !account.isLimited
                                                ? user
                                                : user.toBuilder()
                                                        .setIsLimited(true)
                                                        .build())
                                : Steps.done())
                        .call(account -> hash.isPresent()
                                ? resetPassword(caller, callersTokenId, account, hash.get())
                                : Steps.done())))
                .invoke(account -> {
                    if (setsPassword) {
                        passwords.unlock(account);
                    }
                })
                .chain(account -> transactions.run(() -> sources.message(account)));
    }

    Uni<Void> delete(Caller caller, String name) {
        return transactions.run(() -> require(name)
                .call(account -> keepAnAdmin("name", account))
                .call(account -> accounts.delete(account.id))
                .chain(account -> audit.record(caller, "user.delete", account.name, "")));
    }

    private Uni<Void> setRole(Caller caller, AccountRow account, User.Role role) {
        if (account.role == role) {
            return Steps.done();
        }
        requireLocal("user.role", account);
        return (role == User.Role.ADMIN ? Steps.done() : keepAnAdmin("user.role", account))
                .invoke(() -> account.role = role)
                .call(() -> audit.record(caller, "user.update", account.name, describe(role)));
    }

    private Uni<Void> resetPassword(Caller caller, long callersTokenId, AccountRow account, String hash) {
        requireLocal("user.password", account);
        return accounts.setPassword(account.id, hash)
                .call(() -> tokens.endSignIns(account.id, callersTokenId))
                .call(() -> audit.record(caller, "user.reset_password", account.name, ""));
    }

    private Uni<Void> keepAnAdmin(String field, AccountRow leaving) {
        return accounts.lockAdmins()
                .invoke(admins -> {
                    if (admins.equals(List.of(leaving.id))) {
                        throw Refusal.of(
                                field,
                                Problem.Reason.LAST_ADMIN,
                                leaving.name + " is the last admin; make another user an admin first");
                    }
                })
                .replaceWithVoid();
    }

    private Uni<AccountRow> require(String name) {
        return accounts.find(name).map(found -> found.orElseThrow(() -> Refusal.notFound("name", "user", name)));
    }

    private static void requireLocal(String field, AccountRow account) {
        if (account.externalId != null) {
            throw Refusal.of(
                    field, Problem.Reason.WRONG_STATE, "the identity provider decides this for " + account.name);
        }
    }

    private static void checkRole(Problems problems, User.Role role) {
        if (role == User.Role.ROLE_UNSPECIFIED || role == User.Role.UNRECOGNIZED) {
            problems.add("role", Problem.Reason.REQUIRED, "must be viewer, editor or admin");
        }
    }

    static String describe(User.Role role) {
        return "role: " + role.name().toLowerCase(Locale.ROOT);
    }
}
