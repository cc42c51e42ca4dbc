package dev.assay.master.rpc;

import dev.assay.metadata.database.Outages;
import dev.assay.metadata.database.Transactions;
import dev.assay.v1.Problem;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.Status;
import io.grpc.StatusException;
import io.grpc.StatusRuntimeException;
import io.quarkus.arc.Unremovable;
import io.quarkus.grpc.ExceptionHandler;
import io.quarkus.grpc.ExceptionHandlerProvider;
import io.smallrye.mutiny.TimeoutException;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.Objects;
import org.jboss.logging.Logger;

/** Turns whatever ends a call into its status. An unexpected failure's text can hold SQL, so only the log gets it. */
@Unremovable
@ApplicationScoped
public class Failures implements ExceptionHandlerProvider {
    private static final Logger LOG = Logger.getLogger(Failures.class);

    public static void close(ServerCall<?, ?> call, Throwable failure) {
        StatusRuntimeException answer = answer(failure);
        call.close(answer.getStatus(), Objects.requireNonNullElseGet(answer.getTrailers(), Metadata::new));
    }

    @Override
    public Throwable transform(Throwable failure) {
        return answer(failure);
    }

    @Override
    public <Q, R> ExceptionHandler<Q, R> createHandler(
            ServerCall.Listener<Q> listener, ServerCall<Q, R> serverCall, Metadata headers) {
        return new ExceptionHandler<>(listener, serverCall, headers) {
            @Override
            protected void handleException(Throwable failure, ServerCall<Q, R> call, Metadata ignored) {
                close(call, failure);
            }
        };
    }

    static StatusRuntimeException answer(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof StatusRuntimeException intended) {
                return intended;
            }
            if (cause instanceof StatusException intended) {
                return intended.getStatus().asRuntimeException(intended.getTrailers());
            }
        }
        if (Transactions.isDuplicateKey(failure)) {
            return Refusal.of("", Problem.Reason.CONFLICT, "someone else has just made the same record; try again");
        }
        if (failure instanceof TimeoutException) {
            LOG.warn("A call timed out", failure);
            return Refusal.of("", Problem.Reason.TIMED_OUT, "the metadata database did not answer in time");
        }
        if (Outages.isOutage(failure)) {
            LOG.warnf("The metadata database cannot be reached: %s", failure);
            return Status.UNAVAILABLE
                    .withDescription("the metadata database cannot be reached; try again")
                    .asRuntimeException();
        }
        LOG.error("A call failed", failure);
        return Status.INTERNAL
                .withDescription("the master failed; its log has the cause")
                .asRuntimeException();
    }
}
