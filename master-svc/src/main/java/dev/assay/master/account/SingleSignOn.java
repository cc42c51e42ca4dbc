package dev.assay.master.account;

import dev.assay.master.access.Caller;
import dev.assay.master.audit.AuditLog;
import dev.assay.master.rpc.Problems;
import dev.assay.master.rpc.Refusal;
import dev.assay.metadata.account.AccountRow;
import dev.assay.metadata.account.AccountStore;
import dev.assay.metadata.database.Transactions;
import dev.assay.runtime.settings.Environment;
import dev.assay.v1.SignInResponse;
import dev.assay.v1.User;
import io.grpc.Status;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;

/** Signs in those whom the identity provider vouches for, and keeps their accounts in step with it. */
@ApplicationScoped
class SingleSignOn {
    private static final int MAX_TOKEN_LENGTH = 64 * 1024;

    private final IdentityProvider provider;
    private final SignIns signIns;
    private final AccountStore accounts;
    private final AuditLog audit;
    private final Transactions transactions;
    private final Clock clock;

    SingleSignOn(
            IdentityProvider provider,
            SignIns signIns,
            AccountStore accounts,
            AuditLog audit,
            Transactions transactions,
            Clock clock) {
        this.provider = provider;
        this.signIns = signIns;
        this.accounts = accounts;
        this.audit = audit;
        this.transactions = transactions;
        this.clock = clock;
    }

    Uni<SignInResponse> signIn(String idToken) {
        Problems problems = new Problems();
        problems.required("id_token", idToken, MAX_TOKEN_LENGTH);
        problems.throwIfAny();
        return provider.verify(idToken)
                .map(claims -> ExternalIdentity.of(claims, Environment::variable))
                .chain(identity -> transactions.run(() -> accountOf(identity).chain(signIns::open)));
    }

    private Uni<AccountRow> accountOf(ExternalIdentity identity) {
        User.Role role = identity.role()
                .orElseThrow(() -> Status.PERMISSION_DENIED
                        .withDescription(identity.name()
                                + " is not among ASSAY_OIDC_ADMINS, ASSAY_OIDC_EDITORS or ASSAY_OIDC_VIEWERS")
                        .asRuntimeException());
        return accounts.findExternal(identity.id())
                .chain(known -> known.map(account -> follow(account, role)).orElseGet(() -> create(identity, role)));
    }

    private Uni<AccountRow> follow(AccountRow account, User.Role role) {
        if (account.role == role) {
            return Uni.createFrom().item(account);
        }
        account.role = role;
        return record(account, "user.update");
    }

    // A name proves nothing, so an account that has it already is never taken over.
    private Uni<AccountRow> create(ExternalIdentity identity, User.Role role) {
        AccountRow account = AccountRow.of(identity.name(), role, "", clock.instant());
        account.externalId = identity.id();
        return accounts.find(identity.name())
                .invoke(namesake -> {
                    if (namesake.isPresent()) {
                        throw Refusal.alreadyExists("id_token", "user", identity.name());
                    }
                })
                .chain(() -> accounts.add(account))
                .chain(() -> record(account, "user.create"));
    }

    private Uni<AccountRow> record(AccountRow account, String action) {
        return audit.record(
                        new Caller(account.id, account.name, account.role),
                        action,
                        account.name,
                        Users.describe(account.role) + ", from the identity provider")
                .replaceWith(account);
    }
}
