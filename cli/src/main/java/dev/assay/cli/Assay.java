package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.cli.apply.ApplyCommand;
import dev.assay.cli.apply.ExportCommand;
import dev.assay.cli.backtest.BacktestCommand;
import dev.assay.cli.backup.BackupCommand;
import dev.assay.cli.backup.RestoreCommand;
import dev.assay.cli.bench.BenchCommand;
import dev.assay.cli.doctor.DoctorCommand;
import dev.assay.cli.imports.ImportCommand;
import dev.assay.cli.oncall.AcknowledgeCommand;
import dev.assay.cli.oncall.IncidentCommand;
import dev.assay.cli.oncall.ResolveCommand;
import dev.assay.cli.oncall.SilenceCommand;
import dev.assay.cli.records.GetCommand;
import dev.assay.cli.records.RunCommand;
import dev.assay.cli.scan.ExplainCommand;
import dev.assay.cli.scan.ScanCommand;
import dev.assay.cli.up.UpCommand;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code assay} command. Subcommands print through their command line's {@code getOut()} and {@code getErr()}. */
@Command(name = "assay", description = "Self-hosted data-quality monitoring.", synopsisSubcommandLabel = "COMMAND")
public final class Assay {
    /** The exit code of every error. Usage errors have it too, since 1 and 2 mean that a check warned or failed. */
    public static final int ERROR = 3;

    /** In the order of the help. */
    static final List<String> SUBCOMMANDS = List.of(
            "up",
            "scan",
            "explain",
            "apply",
            "export",
            "import",
            "run",
            "get",
            "incident",
            "acknowledge",
            "resolve",
            "silence",
            "backup",
            "restore",
            "backtest",
            "bench",
            "doctor",
            "completion");

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    private Assay() {}

    public static void main(String[] arguments) {
        System.setOut(new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8));
        System.setErr(new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8));
        System.exit(
                execute(new PrintWriter(System.out, true, UTF_8), new PrintWriter(System.err, true, UTF_8), arguments));
    }

    /** Runs one command line and returns its exit code. */
    public static int execute(PrintWriter out, PrintWriter err, String... arguments) {
        CommandLine root = new CommandLine(new Assay());
        // Loading and inspecting the other subcommands would slow every short scan.
        boolean alone =
                arguments.length > 0 && SUBCOMMANDS.contains(arguments[0]) && !arguments[0].equals("completion");
        for (String name : alone ? List.of(arguments[0]) : SUBCOMMANDS) {
            root.addSubcommand(name, subcommand(name));
        }
        if (!alone) {
            root.getCommandSpec().version("assay " + Version.read());
        }
        root.setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpWidth(100)
                .setParameterExceptionHandler(Assay::reportUsage)
                .setExecutionExceptionHandler(Assay::reportFailure);
        try {
            if (arguments.length == 0) {
                root.usage(err);
                return ERROR;
            }
            return root.execute(arguments);
        } catch (VirtualMachineError | LinkageError e) {
            // Left uncaught, it would exit with 1, which scripts read as a mere warning.
            e.printStackTrace(err);
            return ERROR;
        } finally {
            out.flush();
            err.flush();
        }
    }

    private static Object subcommand(String name) {
        return switch (name) {
            case "up" -> new UpCommand();
            case "scan" -> new ScanCommand();
            case "explain" -> new ExplainCommand();
            case "apply" -> new ApplyCommand();
            case "export" -> new ExportCommand();
            case "import" -> new ImportCommand();
            case "run" -> new RunCommand();
            case "get" -> new GetCommand();
            case "incident" -> new IncidentCommand();
            case "acknowledge" -> new AcknowledgeCommand();
            case "resolve" -> new ResolveCommand();
            case "silence" -> new SilenceCommand();
            case "backup" -> new BackupCommand();
            case "restore" -> new RestoreCommand();
            case "backtest" -> new BacktestCommand();
            case "bench" -> new BenchCommand();
            case "doctor" -> new DoctorCommand();
            case "completion" -> new CompletionCommand();
            default -> throw new IllegalArgumentException(name);
        };
    }

    private static int reportUsage(ParameterException problem, String[] arguments) {
        CommandLine command = problem.getCommandLine();
        PrintWriter err = command.getErr();
        err.println("error: " + problem.getMessage());
        UnmatchedArgumentException.printSuggestions(problem, err);
        err.println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
        return ERROR;
    }

    private static int reportFailure(Exception failure, CommandLine command, ParseResult parsed) {
        if (failure instanceof CommandFailure) {
            command.getErr().println("error: " + failure.getMessage());
        } else {
            failure.printStackTrace(command.getErr());
        }
        return ERROR;
    }
}
