package dev.assay.metadata.account;

import dev.assay.metadata.database.Filter;
import dev.assay.metadata.database.Sql;
import io.quarkus.hibernate.reactive.panache.Panache;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;
import java.util.Optional;

/** The statements on users. */
@ApplicationScoped
public class AccountStore {
    public Uni<Integer> count() {
        return new Filter().count("from AccountRow");
    }

    public Uni<Optional<AccountRow>> find(String name) {
        return Sql.select(AccountRow.class, "from AccountRow where nameKey = ?1", AccountRow.keyOf(name))
                .map(found -> found.stream().findFirst());
    }

    public Uni<Optional<AccountRow>> findExternal(String externalId) {
        return Sql.select(AccountRow.class, "from AccountRow where externalId = ?1", externalId)
                .map(found -> found.stream().findFirst());
    }

    public Uni<List<AccountRow>> page(int offset, int limit) {
        return new Filter().page(AccountRow.class, "from AccountRow", "nameKey", offset, limit);
    }

    public Uni<AccountRow> add(AccountRow account) {
        return Panache.getSession().chain(session -> session.persist(account)).replaceWith(account);
    }

    /** Locks the user, and tells whether their password is still the one that was verified. */
    public Uni<Boolean> lockIfPasswordIs(long id, String passwordHash) {
        return Sql.selectNative(String.class, "SELECT password_hash FROM account WHERE id = ?1 FOR UPDATE", id)
                .map(hashes -> hashes.contains(passwordHash));
    }

    public Uni<Void> setPassword(long id, String passwordHash) {
        return Sql.execute("UPDATE account SET password_hash = ?2 WHERE id = ?1", id, passwordHash)
                .replaceWithVoid();
    }

    /** The admins' ids, locked, so that two admins cannot remove each other at once. */
    public Uni<List<Long>> lockAdmins() {
        return Sql.selectNative(Long.class, "SELECT id FROM account WHERE role = 'ADMIN' ORDER BY id FOR UPDATE");
    }

    /** Deletes the user's tokens too. */
    public Uni<Void> delete(long id) {
        return Sql.execute("DELETE FROM account WHERE id = ?1", id).replaceWithVoid();
    }
}
