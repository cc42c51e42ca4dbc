package dev.assay.master.access;

import com.google.protobuf.Message;
import dev.assay.master.rpc.Refusal;
import dev.assay.metadata.account.OwnerReader;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Transactions;
import dev.assay.v1.Problem;
import io.grpc.Status;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;
import java.util.stream.Stream;

/** Holds a limited editor to their sources. */
@ApplicationScoped
class SourceLimits {
    private static final int MAX_IDS = 10_000;

    private final OwnerReader owners;
    private final Transactions transactions;

    SourceLimits(OwnerReader owners, Transactions transactions) {
        this.owners = owners;
        this.transactions = transactions;
    }

    Uni<Void> require(Caller caller, Message request) {
        Target target = Targets.of(request);
        if (target.ids().values().stream().anyMatch(ids -> ids.size() > MAX_IDS)) {
            throw Refusal.of(
                    "", Problem.Reason.TOO_MANY, "a call names at most " + MAX_IDS + " records", "max", MAX_IDS);
        }
        return transactions
                .run(() -> Steps.map(target.ids().entrySet(), ids -> owners.sourceNames(ids.getKey(), ids.getValue())))
                .map(found -> Stream.concat(
                                target.sourceNames().stream(), found.stream().flatMap(List::stream))
                        .toList())
                .invoke(sources -> {
                    if (sources.isEmpty()) {
                        throw Status.PERMISSION_DENIED
                                .withDescription(
                                        "you are limited to some sources, and this call is not about one of them")
                                .asRuntimeException();
                    }
                    caller.requireSources(sources);
                })
                .replaceWithVoid();
    }
}
