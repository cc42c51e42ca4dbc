package dev.assay.engine.scan;

import dev.assay.engine.check.Check;
import java.util.List;

/**
 * What a scan would cost.
 *
 * @param errors the checks that are already known not to run, and why
 */
public record Explanation(List<Statement> statements, List<Outcome> errors) {
    /**
     * A statement that the scan would send.
     *
     * @param purpose as in {@link StatementRun}
     * @param checks the checks that wait for it
     * @param parts how many key ranges it would be split into, which together read the table once
     */
    public record Statement(String source, String purpose, String table, String sql, List<Check> checks, int parts) {
        public Statement {
            checks = List.copyOf(checks);
        }
    }

    public Explanation {
        statements = List.copyOf(statements);
        errors = List.copyOf(errors);
    }
}
