package dev.assay.bff.http;

import com.google.protobuf.Any;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.assay.v1.Problem;
import dev.assay.v1.Problem.Reason;
import dev.assay.v1.ProblemReport;
import io.grpc.Status.Code;
import io.grpc.protobuf.StatusProto;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A request that was turned down, here or by the master. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final Code code;
    private final ProblemReport report;

    private Refusal(Code code, String message, ProblemReport report) {
        super(message, null, false, false);
        this.code = code;
        this.report = report;
    }

    public static Refusal of(Code code, String field, Reason reason, String message) {
        Problem problem = Problem.newBuilder()
                .setField(field)
                .setReason(reason)
                .setMessage(message)
                .build();
        return new Refusal(
                code,
                field.isEmpty() ? message : field + ": " + message,
                ProblemReport.newBuilder().addProblems(problem).build());
    }

    public static Refusal invalid(String field, String message) {
        return of(Code.INVALID_ARGUMENT, field, Reason.INVALID, message);
    }

    /** Reads the master's answer out of a failed call. */
    public static Refusal fromCall(Throwable failure) {
        com.google.rpc.Status status = StatusProto.fromStatusAndTrailers(
                io.grpc.Status.fromThrowable(failure), io.grpc.Status.trailersFromThrowable(failure));
        Code code = io.grpc.Status.fromCodeValue(status.getCode()).getCode();
        ProblemReport report = reportIn(status.getDetailsList());
        boolean isUnreachable = code == Code.UNAVAILABLE && report.getProblemsCount() == 0;
        return new Refusal(code, isUnreachable ? "The master cannot be reached" : status.getMessage(), report);
    }

    private static ProblemReport reportIn(List<Any> details) {
        for (Any detail : details) {
            if (detail.getTypeUrl().endsWith("/" + ProblemReport.getDescriptor().getFullName())) {
                try {
                    return ProblemReport.parseFrom(detail.getValue());
                } catch (InvalidProtocolBufferException e) {
                    throw new IllegalStateException("The master sent a broken problem report", e);
                }
            }
        }
        return ProblemReport.getDefaultInstance();
    }

    public Code code() {
        return code;
    }

    int httpStatus() {
        return switch (code) {
            case INVALID_ARGUMENT, FAILED_PRECONDITION, OUT_OF_RANGE -> 400;
            case UNAUTHENTICATED -> 401;
            case PERMISSION_DENIED -> 403;
            case NOT_FOUND -> 404;
            case ALREADY_EXISTS, ABORTED -> 409;
            case RESOURCE_EXHAUSTED -> 429;
            case CANCELLED -> 499;
            case OK, UNKNOWN, INTERNAL, DATA_LOSS -> 500;
            case UNIMPLEMENTED -> 501;
            case UNAVAILABLE -> 503;
            case DEADLINE_EXCEEDED -> 504;
        };
    }

    JsonObject toJson() {
        JsonArray problems = new JsonArray();
        for (Problem problem : report.getProblemsList()) {
            problems.add(new JsonObject()
                    .put("field", problem.getField())
                    .put("reason", problem.getReason().name())
                    .put("message", problem.getMessage())
                    .put("arguments", new JsonObject(Map.<String, Object>copyOf(problem.getArgumentsMap())))
                    .put("line", problem.getLine())
                    .put("column", problem.getColumn()));
        }
        return new JsonObject()
                .put("code", code.name())
                .put("message", Objects.toString(getMessage(), ""))
                .put("problems", problems);
    }
}
