package dev.assay.cli.scan;

import dev.assay.cli.Assay;
import dev.assay.engine.scan.Explanation;
import dev.assay.engine.scan.Scan;
import java.io.PrintWriter;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Prints the statements that a scan would send, as a script of SQL and comments. */
@Command(
        name = "explain",
        description = "Print the SQL that a scan would run. Reads the catalog, and no table.",
        sortOptions = false,
        footer = "%nExits with 0, or with 3 if a check could not run.")
public final class ExplainCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Mixin
    ScanArguments arguments;

    private final Map<String, String> environment;
    private final Clock clock;

    public ExplainCommand() {
        this(System.getenv(), Clock.systemUTC());
    }

    ExplainCommand(Map<String, String> environment, Clock clock) {
        this.environment = environment;
        this.clock = clock;
    }

    @Override
    public Integer call() {
        Log log = new Log(clock);
        try (Workload workload = new Workload(arguments, environment, clock.instant(), log)) {
            workload.scan(false).map(Scan::explain).ifPresent(explanation -> {
                print(explanation.statements(), spec.commandLine().getOut());
                explanation.errors().forEach(outcome -> log.error(Report.problem(outcome)));
            });
        }
        log.print(spec.commandLine().getErr());
        return log.hasErrors() ? Assay.ERROR : 0;
    }

    private static void print(List<Explanation.Statement> statements, PrintWriter out) {
        for (Explanation.Statement statement : statements) {
            String table = statement.table().isEmpty() ? "" : " of " + statement.table();
            String parts = statement.parts() > 1 ? ", split into " + statement.parts() + " key ranges" : "";
            out.println(TextLayout.oneLine("-- " + statement.purpose() + table + " in " + statement.source() + parts
                    + ", for " + TextLayout.count(statement.checks().size(), "check") + ":"));
            statement.checks().forEach(check -> out.println("--   " + TextLayout.oneLine(check.name())));
            TextLayout.indented(out, "", statement.sql() + ";");
            out.println();
        }
        out.println("-- " + TextLayout.count(statements.size(), "statement"));
    }
}
