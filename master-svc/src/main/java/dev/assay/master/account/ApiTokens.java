package dev.assay.master.account;

import com.google.protobuf.Timestamp;
import dev.assay.master.access.Caller;
import dev.assay.master.access.Tokens;
import dev.assay.master.audit.AuditLog;
import dev.assay.master.rpc.Page;
import dev.assay.master.rpc.Problems;
import dev.assay.master.rpc.Refusal;
import dev.assay.master.rpc.Slice;
import dev.assay.master.rpc.Times;
import dev.assay.metadata.account.TokenRow;
import dev.assay.metadata.account.TokenStore;
import dev.assay.metadata.database.Transactions;
import dev.assay.v1.ApiToken;
import dev.assay.v1.Problem;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.time.Instant;
import java.util.OptionalLong;

/** Credentials for programs. One acts as its user, with the role that the user has at the time of each call. */
@ApplicationScoped
class ApiTokens {
    static final int MAX_PER_USER = 100;
    private static final int MAX_NAME_LENGTH = 128;
    private static final Instant LATEST_EXPIRY = Instant.parse("9999-12-31T23:59:59Z");

    private final TokenStore tokens;
    private final AuditLog audit;
    private final Transactions transactions;
    private final Clock clock;

    ApiTokens(TokenStore tokens, AuditLog audit, Transactions transactions, Clock clock) {
        this.tokens = tokens;
        this.audit = audit;
        this.transactions = transactions;
        this.clock = clock;
    }

    Uni<ApiToken> create(Caller caller, ApiToken wanted) {
        String name = wanted.getName().strip();
        Problems problems = new Problems().at("api_token");
        problems.required("name", name, MAX_NAME_LENGTH);
        if (wanted.hasExpireTime() && !isAhead(wanted.getExpireTime())) {
            problems.add("expire_time", Problem.Reason.INVALID_DATE, "must be in the future, before the year 10000");
        }
        problems.throwIfAny();
        String secret = Tokens.newSecret();
        return transactions
                .run(() -> tokens.countApiTokens(caller.userId())
                        .invoke(ApiTokens::requireRoom)
                        .chain(() -> tokens.add(row(caller, name, secret, wanted)))
                        .call(() -> audit.record(caller, "api_token.create", name, "")))
                .map(token -> message(token, caller.name()).setSecret(secret).build());
    }

    Uni<Slice<ApiToken>> list(Caller caller, Page page) {
        return transactions
                .run(() -> tokens.pageApiTokens(ownerSeenBy(caller), page.beforeId(), page.size() + 1))
                .map(found -> found.stream()
                        .map(grant ->
                                message(grant.token(), grant.account().name).build())
                        .toList())
                .map(found -> Slice.byId(page, found, ApiToken::getId));
    }

    Uni<Void> delete(Caller caller, long id) {
        return transactions.run(() -> tokens.findApiToken(ownerSeenBy(caller), id)
                .map(found -> found.orElseThrow(() -> Refusal.notFound("id", "API token", id)))
                .call(() -> tokens.delete(id))
                .chain(grant ->
                        audit.record(caller, "api_token.delete", grant.token().name, "user: " + grant.account().name)));
    }

    private boolean isAhead(Timestamp time) {
        return time.getSeconds() > clock.instant().getEpochSecond()
                && time.getSeconds() <= LATEST_EXPIRY.getEpochSecond();
    }

    private TokenRow row(Caller caller, String name, String secret, ApiToken wanted) {
        TokenRow token = Tokens.row(caller.userId(), name, secret, clock.instant());
        if (wanted.hasExpireTime()) {
            token.expiresAt = Instant.ofEpochSecond(wanted.getExpireTime().getSeconds());
        }
        return token;
    }

    private static void requireRoom(int count) {
        if (count >= MAX_PER_USER) {
            throw Refusal.of(
                    "api_token",
                    Problem.Reason.TOO_MANY,
                    "a user may have " + MAX_PER_USER + " API tokens; delete one first",
                    "max",
                    MAX_PER_USER);
        }
    }

    private static OptionalLong ownerSeenBy(Caller caller) {
        return caller.isAdmin() ? OptionalLong.empty() : OptionalLong.of(caller.userId());
    }

    private static ApiToken.Builder message(TokenRow token, String userName) {
        ApiToken.Builder message = ApiToken.newBuilder()
                .setId(token.id)
                .setName(token.name)
                .setUserName(userName)
                .setCreateTime(Times.timestamp(token.createdAt));
        Times.setIfPresent(token.expiresAt, message::setExpireTime);
        return message;
    }
}
