package dev.assay.worker.job;

import dev.assay.engine.source.SourceException;
import dev.assay.v1.JobFailure;
import dev.assay.v1.Problem;
import dev.assay.v1.ReportRequest;

/** Why a job could not be done, as the master hears it. */
public final class Failures {
    private Failures() {}

    /** Ends a job for a cause that another try would not mend. */
    public static ReportRequest end(String message) {
        return end(Problem.newBuilder()
                .setReason(Problem.Reason.INVALID)
                .setMessage(message)
                .build());
    }

    static ReportRequest end(Problem problem) {
        return ReportRequest.newBuilder()
                .setFailure(JobFailure.newBuilder()
                        .setProblem(problem)
                        .setIsRetryable(problem.getReason() == Problem.Reason.SOURCE_UNREACHABLE))
                .build();
    }

    static Problem problem(SourceException failure) {
        Problem.Reason reason = switch (failure.kind()) {
            case UNREACHABLE -> Problem.Reason.SOURCE_UNREACHABLE;
            case TIMEOUT -> Problem.Reason.TIMED_OUT;
            case SETTINGS ->
                failure.isLoginRefused() ? Problem.Reason.SOURCE_LOGIN_REFUSED : Problem.Reason.SOURCE_ERROR;
            case QUERY, CANCELED, INTERNAL -> Problem.Reason.SOURCE_ERROR;
        };
        return Problem.newBuilder()
                .setReason(reason)
                .setMessage(failure.getMessage())
                .build();
    }
}
