package dev.assay.master.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.master.Api;
import dev.assay.metadata.account.AccountRow;
import dev.assay.metadata.account.AccountStore;
import dev.assay.metadata.account.TokenStore;
import dev.assay.metadata.database.Transactions;
import dev.assay.v1.User;
import io.grpc.Status;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

@QuarkusTest
class TokenLookupTest {
    @Inject
    Api api;

    @Inject
    AccountStore accounts;

    @Inject
    TokenStore tokens;

    @Inject
    Transactions transactions;

    @Inject
    Clock clock;

    @Test
    void floodOfUnknownTokensIsRefusedWithoutAQueryAndShutsOutNoUser() {
        TokenLookup lookup = new TokenLookup(tokens, new RateLimit(1), transactions);
        Instant now = clock.instant();
        for (int call = 0; call < 10; call++) {
            assertThat(finds(lookup, "unknown " + call, now)).isFalse();
        }

        Api.refused(Status.Code.RESOURCE_EXHAUSTED, () -> finds(lookup, "one more", now));
        assertThat(finds(lookup, Api.ADMIN_TOKEN, now)).isTrue();

        // A query would find this one.
        String fresh = Tokens.newSecret();
        api.transaction(() -> accounts.add(AccountRow.of(Api.unique("fresh"), User.Role.VIEWER, "", now))
                .chain(account -> tokens.add(Tokens.row(account.id, "tests", fresh, now))));
        Api.refused(Status.Code.RESOURCE_EXHAUSTED, () -> finds(lookup, fresh, now));
        assertThat(finds(lookup, fresh, now.plusSeconds(1))).isTrue();
    }

    private static boolean finds(TokenLookup lookup, String secret, Instant now) {
        return lookup.find(secret, now).await().atMost(Duration.ofMinutes(1)).isPresent();
    }
}
