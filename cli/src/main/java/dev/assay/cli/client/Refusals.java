package dev.assay.cli.client;

import com.google.protobuf.Any;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.assay.cli.CommandFailure;
import dev.assay.v1.Problem;
import dev.assay.v1.ProblemReport;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.protobuf.StatusProto;
import java.util.List;
import java.util.Objects;

/** Reads why a call failed. */
public final class Refusals {
    private Refusals() {}

    /** What the master found wrong with the request. Empty for any other failure. */
    public static List<Problem> problems(CommandFailure failure) {
        com.google.rpc.Status status = StatusProto.fromThrowable(failure);
        for (Any detail : status == null ? List.<Any>of() : status.getDetailsList()) {
            if (detail.getTypeUrl().endsWith("/" + ProblemReport.getDescriptor().getFullName())) {
                try {
                    return ProblemReport.parseFrom(detail.getValue()).getProblemsList();
                } catch (InvalidProtocolBufferException e) {
                    return List.of();
                }
            }
        }
        return List.of();
    }

    public static boolean isUnavailable(CommandFailure failure) {
        return Status.fromThrowable(failure).getCode() == Status.Code.UNAVAILABLE;
    }

    static String explain(StatusRuntimeException failure, String server) {
        Status status = failure.getStatus();
        String description = Objects.requireNonNullElse(
                status.getDescription(), status.getCode().name());
        if (status.getCode() == Status.Code.UNAUTHENTICATED && !description.contains("ASSAY_TLS_")) {
            return "the master at " + server + " refused ASSAY_TOKEN: " + description;
        }
        if (description.contains("HTTP status code")) {
            return server + " is not a master. ASSAY_SERVER names the master's port, which is the web app's plus one";
        }
        if (status.getCause() != null) {
            return "cannot reach the master at " + server + " (ASSAY_SERVER): "
                    + Objects.requireNonNullElse(status.getCause().getMessage(), description);
        }
        return description;
    }
}
