package dev.assay.master.account;

import dev.assay.master.access.Caller;
import dev.assay.master.audit.AuditLog;
import dev.assay.master.rpc.Problems;
import dev.assay.master.rpc.Refusal;
import dev.assay.master.rpc.Times;
import dev.assay.metadata.account.AccountRow;
import dev.assay.metadata.account.AccountSources;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Texts;
import dev.assay.v1.Problem;
import dev.assay.v1.User;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;

/** Sets the sources to which an editor is limited, in the open transaction. */
@ApplicationScoped
class UserSources {
    private static final String FIELD = "user.data_source_names";
    private static final int MAX_SOURCES = 1000;

    private final AccountSources store;
    private final AuditLog audit;

    UserSources(AccountSources store, AuditLog audit) {
        this.store = store;
        this.audit = audit;
    }

    static boolean isLimited(User user) {
        return user.getIsLimited() || user.getDataSourceNamesCount() > 0;
    }

    Uni<User> message(AccountRow account) {
        return store.names(account)
                .map(names -> User.newBuilder()
                        .setId(account.id)
                        .setName(account.name)
                        .setRole(account.role)
                        .setCreateTime(Times.timestamp(account.createdAt))
                        .setIsLimited(account.isLimited)
                        .addAllDataSourceNames(names)
                        .setIsExternal(account.externalId != null)
                        .build());
    }

    Uni<Void> set(Caller caller, AccountRow account, User given) {
        Problems problems = new Problems();
        problems.maxCount(FIELD, given.getDataSourceNamesList(), MAX_SOURCES);
        if (isLimited(given) && account.role != User.Role.EDITOR) {
            problems.add(FIELD, Problem.Reason.INVALID, "only an editor can be limited to some sources");
        }
        problems.throwIfAny();
        if (!isLimited(given) && !account.isLimited) {
            return Steps.done();
        }
        account.isLimited = isLimited(given);
        return store.replace(account.id, given.getDataSourceNamesList())
                .chain(() -> store.names(account))
                .chain(found -> {
                    given.getDataSourceNamesList().stream()
                            .filter(name -> !found.contains(name))
                            .findFirst()
                            .ifPresent(name -> {
                                throw Refusal.notFound(FIELD, "source", name);
                            });
                    String sources = account.isLimited ? Texts.cut(found.toString(), 2000) : "all";
                    return audit.record(caller, "user.update", account.name, "sources: " + sources);
                });
    }
}
