package dev.assay.master.rpc;

import com.google.protobuf.Any;
import dev.assay.metadata.database.Texts;
import dev.assay.v1.Problem;
import dev.assay.v1.ProblemReport;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.protobuf.StatusProto;
import java.util.List;

/** A refused call. Its status says what to fix, and carries the same as a {@link ProblemReport}. */
public final class Refusal extends StatusRuntimeException {
    private static final long serialVersionUID = 1L;
    // A status travels in the trailers, which clients limit to 8 KiB.
    private static final int MAX_REPORT_BYTES = 2500;
    private static final int MAX_TEXT_LENGTH = 250;

    private final transient List<Problem> problems;

    private Refusal(StatusRuntimeException encoded, List<Problem> problems) {
        super(encoded.getStatus(), encoded.getTrailers());
        this.problems = problems;
    }

    public static Refusal of(Status.Code code, List<Problem> problems) {
        ProblemReport.Builder report = ProblemReport.newBuilder();
        int bytes = 0;
        for (Problem problem : problems) {
            Problem.Builder brief =
                    problem.toBuilder().setField(shorten(problem.getField())).setMessage(shorten(problem.getMessage()));
            problem.getArgumentsMap().forEach((key, value) -> brief.putArguments(key, shorten(value)));
            bytes += brief.build().getSerializedSize();
            if (bytes > MAX_REPORT_BYTES && report.getProblemsCount() > 0) {
                break;
            }
            report.addProblems(brief);
        }
        String more = problems.size() > 1 ? " (and " + (problems.size() - 1) + " more)" : "";
        com.google.rpc.Status status = com.google.rpc.Status.newBuilder()
                .setCode(code.value())
                .setMessage(describe(report.getProblems(0)) + more)
                .addDetails(Any.pack(report.build()))
                .build();
        return new Refusal(StatusProto.toStatusRuntimeException(status), List.copyOf(problems));
    }

    /** Refuses with the status code that goes with the first problem's reason. */
    public static Refusal of(List<Problem> problems) {
        return of(codeOf(problems.get(0).getReason()), problems);
    }

    /** {@code arguments} are keys and values in turn. */
    public static Refusal of(String field, Problem.Reason reason, String message, Object... arguments) {
        return of(List.of(Problems.problem(field, reason, message, arguments)));
    }

    public static Refusal notFound(String field, String kind, Object name) {
        return of(field, Problem.Reason.NOT_FOUND, "there is no " + kind + " " + name, "name", name);
    }

    public static Refusal alreadyExists(String field, String kind, String name) {
        return of(field, Problem.Reason.ALREADY_EXISTS, "there is already a " + kind + " named " + name, "name", name);
    }

    /** Refuses an update that was based on an older revision. An empty etag asks for no such check. */
    public static void requireEtag(String field, String etag, int revision) {
        if (!etag.isEmpty() && !etag.equals(Integer.toString(revision))) {
            throw of(field, Problem.Reason.CONFLICT, "someone else has changed this record; read it again");
        }
    }

    /** Refuses to delete a record that would take checks with it, unless the caller insists. */
    public static void requireForce(boolean force, String name, long checks) {
        if (checks > 0 && !force) {
            throw of(
                    "force",
                    Problem.Reason.IN_USE,
                    name + " has " + checks + " checks: set force to delete them and their history",
                    "name",
                    name);
        }
    }

    public List<Problem> problems() {
        return problems;
    }

    private static Status.Code codeOf(Problem.Reason reason) {
        return switch (reason) {
            case NOT_FOUND -> Status.Code.NOT_FOUND;
            case ALREADY_EXISTS -> Status.Code.ALREADY_EXISTS;
            case CONFLICT -> Status.Code.ABORTED;
            case WRONG_CREDENTIALS -> Status.Code.UNAUTHENTICATED;
            case RATE_LIMITED -> Status.Code.RESOURCE_EXHAUSTED;
            case NOT_SUPPORTED -> Status.Code.UNIMPLEMENTED;
            case TIMED_OUT -> Status.Code.DEADLINE_EXCEEDED;
            case IN_USE,
                    SOURCE_INACTIVE,
                    SOURCE_UNREACHABLE,
                    SOURCE_LOGIN_REFUSED,
                    SOURCE_ERROR,
                    ACCOUNT_CAN_WRITE,
                    NO_WORKER,
                    NO_CHECKS,
                    WRONG_STATE,
                    LAST_ADMIN -> Status.Code.FAILED_PRECONDITION;
            case REQUIRED,
                    INVALID,
                    TOO_LONG,
                    TOO_MANY,
                    OUT_OF_RANGE,
                    INVALID_NAME,
                    INVALID_HOST,
                    INVALID_SCHEDULE,
                    INVALID_TIME_ZONE,
                    INVALID_DATE,
                    INVALID_SODACL,
                    INVALID_URL,
                    INVALID_EMAIL,
                    INVALID_CERTIFICATE,
                    UNKNOWN_CHANNEL,
                    UNKNOWN_COLUMN,
                    PASSWORD_NEEDED,
                    WEAK_PASSWORD,
                    REASON_UNSPECIFIED,
                    UNRECOGNIZED -> Status.Code.INVALID_ARGUMENT;
        };
    }

    private static String describe(Problem problem) {
        String place = problem.getLine() == 0 ? "" : ", line " + problem.getLine() + ", column " + problem.getColumn();
        return problem.getField().isEmpty()
                ? problem.getMessage()
                : problem.getField() + place + ": " + problem.getMessage();
    }

    private static String shorten(String text) {
        return Texts.cut(text, MAX_TEXT_LENGTH);
    }
}
