package dev.assay.metadata.account;

import dev.assay.metadata.database.Filter;
import dev.assay.metadata.database.Sql;
import dev.assay.metadata.database.Steps;
import io.quarkus.hibernate.reactive.panache.Panache;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** The statements on API tokens and sign-ins. Where an owner is optional, none means every user. */
@ApplicationScoped
public class TokenStore {
    private static final String FROM = "from TokenRow t join AccountRow a on a.id = t.accountId";
    private static final String SELECT = "select t, a " + FROM;

    /** A token and the user that it acts as. */
    public record Grant(TokenRow token, AccountRow account) {}

    public Uni<Optional<Grant>> findValid(String secretHash, Instant now) {
        return Sql.select(
                        Object[].class,
                        SELECT + " where t.secretHash = ?1 and (t.expiresAt is null or t.expiresAt > ?2)",
                        secretHash,
                        now)
                .map(rows -> grants(rows).stream().findFirst());
    }

    public Uni<Boolean> isValid(long id, Instant now) {
        return Sql.select(
                        Long.class,
                        "select id from TokenRow where id = ?1 and (expiresAt is null or expiresAt > ?2)",
                        id,
                        now)
                .map(ids -> !ids.isEmpty());
    }

    public Uni<Set<String>> validHashes(Instant now) {
        return Sql.select(
                        String.class, "select secretHash from TokenRow where expiresAt is null or expiresAt > ?1", now)
                .map(Set::copyOf);
    }

    public Uni<Optional<Grant>> findApiToken(OptionalLong owner, long id) {
        return apiTokens(owner)
                .when(true, "t.id = ?", id)
                .page(Object[].class, SELECT, "t.id", 0, 1)
                .map(rows -> grants(rows).stream().findFirst());
    }

    /** Newest first. */
    public Uni<List<Grant>> pageApiTokens(OptionalLong owner, long beforeId, int limit) {
        return apiTokens(owner)
                .when(true, "t.id < ?", beforeId)
                .page(Object[].class, SELECT, "t.id desc", 0, limit)
                .map(TokenStore::grants);
    }

    public Uni<Integer> countApiTokens(long owner) {
        return apiTokens(OptionalLong.of(owner)).count(FROM);
    }

    public Uni<TokenRow> add(TokenRow token) {
        return Panache.getSession().chain(session -> session.persist(token)).replaceWith(token);
    }

    public Uni<Void> delete(long id) {
        return Sql.execute("DELETE FROM account_token WHERE id = ?1", id).replaceWithVoid();
    }

    public Uni<Void> endSignIns(long accountId, long exceptTokenId) {
        return Sql.execute(
                        "DELETE FROM account_token WHERE account_id = ?1 AND is_sign_in AND id <> ?2",
                        accountId,
                        exceptTokenId)
                .replaceWithVoid();
    }

    /** Ends all but the user's newest sign-ins, expired or not, which bounds the table. */
    public Uni<Void> keepNewestSignIns(long accountId, int count) {
        return new Filter()
                .when(true, "accountId = ?", accountId)
                .when(true, "isSignIn = ?", true)
                .page(Long.class, "select id from TokenRow", "id desc", count, count)
                .chain(older -> Steps.forEach(older, this::delete));
    }

    private static Filter apiTokens(OptionalLong owner) {
        return new Filter()
                .when(true, "t.isSignIn = ?", false)
                .when(owner.isPresent(), "t.accountId = ?", owner.orElse(0));
    }

    private static List<Grant> grants(List<Object[]> rows) {
        return rows.stream()
                .map(row -> new Grant((TokenRow) row[0], (AccountRow) row[1]))
                .toList();
    }
}
