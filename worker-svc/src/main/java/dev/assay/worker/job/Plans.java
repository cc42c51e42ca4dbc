package dev.assay.worker.job;

import dev.assay.engine.check.Check;
import dev.assay.engine.scan.Explanation;
import dev.assay.engine.scan.Outcome;
import dev.assay.engine.source.SourceException;
import dev.assay.v1.ExplainChecksResponse;
import dev.assay.v1.Problem;
import dev.assay.v1.TaskDefinition;
import java.util.HashMap;
import java.util.Map;

/** What a job's checks would cost, and which of them would be errors. */
final class Plans {
    private Plans() {}

    static ExplainChecksResponse explain(JobChecks checks) {
        ExplainChecksResponse.Builder plan = ExplainChecksResponse.newBuilder();
        for (JobChecks.Broken broken : checks.broken()) {
            plan.addProblems(problem(broken.task(), broken.problem().message())
                    .setReason(Problem.Reason.INVALID_SODACL)
                    .setLine(broken.problem().location().line())
                    .setColumn(broken.problem().location().column()));
        }
        if (checks.parsed().isEmpty()) {
            return plan.build();
        }
        Explanation explanation = checks.scan().explain();
        for (Outcome error : explanation.errors()) {
            if (error.isRetryable()) {
                throw new SourceException(SourceException.Kind.UNREACHABLE, error.reason());
            }
            plan.addProblems(problem(checks.parsed().get(error.index()).task(), error.reason()));
        }
        Map<Check, String> names = new HashMap<>();
        checks.parsed()
                .forEach(parsed -> names.put(parsed.check(), parsed.task().getCheckName()));
        for (Explanation.Statement statement : explanation.statements()) {
            plan.addStatementsBuilder()
                    .setSql(statement.sql())
                    .addAllCheckNames(statement.checks().stream()
                            .map(check -> names.getOrDefault(check, check.name()))
                            .toList());
        }
        return plan.build();
    }

    private static Problem.Builder problem(TaskDefinition task, String cause) {
        return Problem.newBuilder()
                .setReason(Problem.Reason.INVALID)
                .setMessage(task.getCheckName() + ": " + cause)
                .putArguments("name", task.getCheckName());
    }
}
