package dev.assay.master.run;

import com.google.protobuf.Message;
import com.google.protobuf.Parser;
import dev.assay.master.access.Caller;
import dev.assay.master.rpc.Problems;
import dev.assay.master.rpc.Refusal;
import dev.assay.metadata.database.Digests;
import dev.assay.metadata.database.Messages;
import dev.assay.metadata.database.Transactions;
import dev.assay.metadata.run.RequestStore;
import dev.assay.v1.Problem;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.time.Duration;
import java.util.Base64;
import java.util.function.Supplier;

/** Does a request's work once, however often and on whichever master the request arrives. */
@ApplicationScoped
public class RequestIds {
    /** How long an id is remembered. */
    public static final Duration MEMORY = Duration.ofDays(30);

    private static final String FIELD = "request_id";
    private static final int MAX_LENGTH = 250;

    private final Transactions transactions;
    private final RequestStore requests;
    private final Clock clock;

    RequestIds(Transactions transactions, RequestStore requests, Clock clock) {
        this.transactions = transactions;
        this.requests = requests;
        this.clock = clock;
    }

    /**
     * Runs {@code work} in a transaction that also stores its reply under the id, so both last or neither does. Of two
     * that race, the second breaks the table's key, is rolled back, and finds the first one's reply on its next try.
     */
    <R extends Message> Uni<R> once(
            Caller caller, String id, Message request, Parser<R> parser, Supplier<Uni<R>> work) {
        if (id.isEmpty()) {
            return transactions.run(work);
        }
        Problems problems = new Problems();
        if (id.isBlank()) {
            problems.add(FIELD, Problem.Reason.INVALID, "is blank");
        }
        problems.maxLength(FIELD, id, MAX_LENGTH);
        problems.throwIfAny();
        String idHash = Digests.sha256(id);
        String requestHash = Digests.sha256(request.getDescriptorForType().getName() + " "
                + Base64.getEncoder().encodeToString(request.toByteArray()));
        return transactions
                .run(() -> requests.find(caller.userId(), idHash, (firstHash, reply) -> {
                            requireSame(firstHash, requestHash);
                            return Messages.read(parser, reply);
                        })
                        .chain(first -> first.isPresent()
                                ? Uni.createFrom().item(first.get())
                                : work.get()
                                        .call(reply -> requests.add(
                                                caller.userId(),
                                                idHash,
                                                requestHash,
                                                reply.toByteArray(),
                                                clock.instant()))))
                .onFailure(Transactions::isDuplicateKey)
                .retry()
                .atMost(1);
    }

    // Not ALREADY_EXISTS, which many clients take for the success of a retry.
    private static void requireSame(String firstHash, String requestHash) {
        if (!firstHash.equals(requestHash)) {
            throw Refusal.of(
                    FIELD,
                    Problem.Reason.INVALID,
                    "was used before for a different request: repeat that one exactly, or take a new id");
        }
    }
}
