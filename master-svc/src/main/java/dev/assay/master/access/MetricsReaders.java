package dev.assay.master.access;

import dev.assay.metadata.account.TokenStore;
import dev.assay.metadata.database.Transactions;
import dev.assay.runtime.telemetry.MetricsGuard;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.util.Optional;

/** Any user's token opens the master's metrics. */
@ApplicationScoped
class MetricsReaders implements MetricsGuard.Readers {
    private final TokenStore tokens;
    private final Transactions transactions;
    private final Clock clock;

    MetricsReaders(TokenStore tokens, Transactions transactions, Clock clock) {
        this.tokens = tokens;
        this.transactions = transactions;
        this.clock = clock;
    }

    @Override
    public Uni<Boolean> admits(String token) {
        return transactions
                .run(() -> tokens.findValid(Tokens.hash(token), clock.instant()))
                .map(Optional::isPresent);
    }
}
