package dev.assay.cli.scan;

import dev.assay.cli.Assay;
import dev.assay.cli.CommandFailure;
import dev.assay.engine.scan.Scan;
import dev.assay.engine.sodacl.Variables;
import dev.assay.engine.yaml.Hints;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Runs SodaCL files against a data source, with the flags, exit codes and results file of {@code soda scan}. */
@Command(
        name = "scan",
        description = "Run SodaCL checks, as 'soda scan' does. Needs no server.",
        sortOptions = false,
        footer = "%nExits with 0 if all checks pass, 1 on a warning, 2 on a failure and 3 on an error.")
public final class ScanCommand implements Callable<Integer> {
    private static final long CANCEL_SECONDS = 5;

    @Spec
    CommandSpec spec;

    @Mixin
    ScanArguments arguments;

    @Option(
            names = {"-srf", "--scan-results-file"},
            paramLabel = "FILE",
            description = "Write the results as JSON.")
    @Nullable
    Path resultsFile;

    @Option(names = "--junit", paramLabel = "FILE", description = "Write the results as JUnit XML.")
    @Nullable
    Path junitFile;

    @Option(names = "--samples", description = "Show rows that made a check warn or fail.")
    boolean samples;

    @Option(
            names = {"-V", "--verbose"},
            description = "Print each SQL statement and its time.")
    boolean verbose;

    @Option(
            names = {"-s", "--scan-definition"},
            paramLabel = "NAME",
            description = "The scan's name in the JSON.")
    @Nullable
    String definitionName;

    @Option(
            names = {"-t", "--data-timestamp"},
            paramLabel = "TIME",
            description = "The data's time in the JSON, in ISO 8601. It does not set NOW.")
    @Nullable
    String dataTimestamp;

    @Option(
            names = {"-T", "--template-path"},
            hidden = true)
    @Nullable
    String templatePath;

    private final Map<String, String> environment;
    private final Clock clock;

    /** Writes a report in one format. */
    private interface ReportFormat {
        void write(Report report, OutputStream out) throws IOException;
    }

    public ScanCommand() {
        this(System.getenv(), Clock.systemUTC());
    }

    ScanCommand(Map<String, String> environment, Clock clock) {
        this.environment = environment;
        this.clock = clock;
    }

    @Override
    public Integer call() {
        PrintWriter out = spec.commandLine().getOut();
        Instant start = clock.instant();
        Log log = new Log(clock);
        Instant dataTime = dataTime(start, log);
        if (templatePath != null) {
            log.error("Assay does not run check templates, so it cannot use -T");
        }
        Report report;
        try (Workload workload = new Workload(arguments, environment, start, log)) {
            log.print(spec.commandLine().getErr());
            Findings findings = new Findings(workload.sampler(), verbose ? out : null);
            workload.scan(samples).ifPresent(scan -> run(scan, findings));
            String name = definitionName == null
                    ? environment.getOrDefault("SODA_SCAN_DEFINITION", "Soda Core CLI")
                    : definitionName;
            report = new Report(workload.sourceName(), name, dataTime, start, clock.instant(), findings, log);
        }
        Summary.print(report, out);
        boolean resultsWritten = resultsFile == null || write(report, resultsFile, ResultsFile::write);
        boolean junitWritten = junitFile == null || write(report, junitFile, JUnitFile::write);
        return resultsWritten && junitWritten ? report.exitCode() : Assay.ERROR;
    }

    // Without the hook, Ctrl-C would leave the statements running on the server until their time-out.
    private static void run(Scan scan, Findings findings) {
        CountDownLatch ended = new CountDownLatch(1);
        Thread hook = new Thread(() -> {
            scan.cancel();
            try {
                ended.await(CANCEL_SECONDS, TimeUnit.SECONDS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
        Runtime.getRuntime().addShutdownHook(hook);
        try {
            scan.run(findings);
        } finally {
            ended.countDown();
        }
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException e) {
            throw new CommandFailure("The scan was interrupted", e);
        }
    }

    private Instant dataTime(Instant start, Log log) {
        if (dataTimestamp == null) {
            return start;
        }
        Optional<Instant> time = Variables.parseTime(dataTimestamp);
        if (time.isEmpty()) {
            log.error("-t must be a time such as 2026-03-01T08:00:00+08:00, not " + Hints.quote(dataTimestamp));
        }
        return time.orElse(start);
    }

    private boolean write(Report report, Path file, ReportFormat format) {
        try {
            Path folder = file.toAbsolutePath().getParent();
            if (folder != null && !Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
                format.write(report, out);
            }
            return true;
        } catch (IOException e) {
            String cause = e instanceof AccessDeniedException ? "permission denied" : e.getMessage();
            spec.commandLine().getErr().println("error: Cannot write " + file + ": " + cause);
            return false;
        }
    }
}
