package dev.assay.cli.records;

import dev.assay.cli.Assay;
import dev.assay.cli.CommandFailure;
import dev.assay.cli.client.Master;
import dev.assay.cli.client.Refusals;
import dev.assay.cli.client.Runs;
import dev.assay.v1.ListResultsRequest;
import dev.assay.v1.Problem;
import dev.assay.v1.Result;
import dev.assay.v1.Run;
import dev.assay.v1.RunProgress;
import dev.assay.v1.RunServiceGrpc;
import dev.assay.v1.Sweep;
import dev.assay.v1.TriggerRunRequest;
import dev.assay.v1.TriggerRunResponse;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "run",
        description = "Run a dataset's checks now, or backfill a range of dates.",
        sortOptions = false,
        footer = {
            "%nA date is 2026-03-01 or 2026-03-01T08:00 in the dataset's time zone, or RFC 3339.",
            "A partitioned dataset is also swept for lost and changed partitions, except in a backfill.",
            Master.HELP
        })
public final class RunCommand implements Callable<Integer> {
    private static final List<String> RUN_COLUMNS = List.of("id", "dataset_name", "execution_date", "trigger");
    private static final List<String> RESULT_COLUMNS =
            List.of("execution_date", "check_name", "segment", "state", "result_value", "check_attribute", "reason");
    private static final Map<String, String> FLAGS =
            Map.of("date", "--date", "from_date", "--from", "to_date", "--to", "request_id", "--request-id");
    private static final Duration REPORT_EVERY = Duration.ofSeconds(10);

    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "DATASET", description = "SOURCE.DB.TABLE")
    String dataset = "";

    @Option(names = "--date", paramLabel = "D", description = "The interval to run. Default: the last whole one.")
    @Nullable
    String date;

    @Option(names = "--from", paramLabel = "D", description = "The first date of a backfill, which pages nobody.")
    @Nullable
    String from;

    @Option(names = "--to", paramLabel = "D", description = "Its last date.")
    @Nullable
    String to;

    @Option(
            names = "--request-id",
            paramLabel = "ID",
            description = "Repeated with this id, the command queues nothing new.")
    @Nullable
    String requestId;

    @Option(names = "--wait", description = "Print the results, and exit with 0 (pass), 1 (warn), 2 (fail) or 3.")
    boolean waits;

    @Option(names = "--json", description = "Print one JSON array, of the results or else of the queued runs.")
    boolean json;

    private long lastReport = System.nanoTime();

    @Override
    public Integer call() throws IOException, InterruptedException {
        TriggerRunRequest request = request();
        try (Master master = Master.connect(System.getenv())) {
            TriggerRunResponse queued = trigger(master, request);
            if (waits) {
                return awaitResults(master, queued);
            }
            Printer printer = Printer.to(spec.commandLine().getOut(), json, RUN_COLUMNS);
            printer.print(queued.getRunsList());
            printer.finish();
            return 0;
        }
    }

    private TriggerRunRequest request() {
        if (date != null && (from != null || to != null)) {
            throw new CommandFailure("give either --date, or --from and --to");
        }
        if ((from == null) != (to == null)) {
            throw new CommandFailure("a backfill needs both --from and --to");
        }
        return TriggerRunRequest.newBuilder()
                .setDatasetName(dataset)
                .setDate(given("--date", date))
                .setFromDate(given("--from", from))
                .setToDate(given("--to", to))
                .setRequestId(given("--request-id", requestId))
                .build();
    }

    /** An unset variable in a script must not quietly run another date. */
    private static String given(String flag, @Nullable String value) {
        if (value != null && value.isBlank()) {
            throw new CommandFailure(flag + " is empty");
        }
        return value == null ? "" : value;
    }

    private static TriggerRunResponse trigger(Master master, TriggerRunRequest request) {
        try {
            return master.call(RunServiceGrpc::newBlockingStub, stub -> stub.triggerRun(request));
        } catch (CommandFailure failure) {
            for (Problem problem : Refusals.problems(failure)) {
                if (FLAGS.containsKey(problem.getField())) {
                    throw new CommandFailure(FLAGS.get(problem.getField()) + ": " + problem.getMessage(), failure);
                }
            }
            throw failure;
        }
    }

    private int awaitResults(Master master, TriggerRunResponse queued) throws IOException, InterruptedException {
        Optional<Sweep> sweep = queued.getSweepId() == 0
                ? Optional.empty()
                : Optional.of(Runs.awaitSweep(master, queued.getSweepId(), this::report));
        List<Long> runIds = Stream.concat(
                        queued.getRunsList().stream().map(Run::getId),
                        sweep.stream().flatMap(ended -> ended.getRunIdsList().stream()))
                .distinct()
                .toList();
        RunProgress end = Runs.awaitIds(master, runIds, this::report);
        List<Result> results = resultsOf(master, runIds);

        Printer printer = Printer.to(spec.commandLine().getOut(), json, RESULT_COLUMNS);
        printer.print(results);
        printer.finish();
        PrintWriter err = spec.commandLine().getErr();
        if (!runIds.isEmpty() && results.isEmpty() && end.getSuccess() + end.getFailed() == 0) {
            throw new CommandFailure("the run was canceled or deleted before it gave a result");
        }
        if (!json) {
            spec.commandLine().getOut().println(results.isEmpty() ? "Nothing needed checking" : summary(results));
        }
        sweep.ifPresent(ended -> SweepNotes.printStrays(ended, err));
        if (sweep.isPresent() && sweep.get().getState() != Sweep.State.SUCCESS) {
            String error = sweep.get().getError();
            err.println(
                    "error: the sweep " + (error.isEmpty() ? "was canceled" : "failed: " + Terminal.oneLine(error)));
            return Assay.ERROR;
        }
        if (end.getCanceled() > 0) {
            err.println("error: " + end.getCanceled() + " tasks were canceled");
            return Assay.ERROR;
        }
        return results.stream()
                .mapToInt(result -> exitCode(result.getState()))
                .max()
                .orElse(0);
    }

    /** By date, check and segment. */
    private static List<Result> resultsOf(Master master, List<Long> runIds) throws IOException {
        // A result that was judged again, by history that came later, keeps its task.
        Map<List<Object>, Result> latest = new HashMap<>();
        for (List<Long> ids : Runs.batches(runIds)) {
            // With history, since another run of the same date may have replaced these results already.
            ListResultsRequest request = ListResultsRequest.newBuilder()
                    .addAllRunIds(ids)
                    .setIncludeHistory(true)
                    .build();
            Kind.results(master, request)
                    .forEach(page -> page.stream()
                            .map(Result.class::cast)
                            .forEach(result -> latest.merge(
                                    List.of(result.getTaskId(), result.getSegment()),
                                    result,
                                    BinaryOperator.maxBy(Comparator.comparingLong(Result::getId)))));
        }
        List<Result> results = new ArrayList<>(latest.values());
        results.sort(Comparator.comparingLong(
                        (Result result) -> result.getExecutionDate().getSeconds())
                .thenComparingLong(Result::getCheckId)
                .thenComparing(Result::getSegment));
        return results;
    }

    private void report(Sweep sweep) {
        report(RunProgress.newBuilder()
                .setQueued(sweep.getState() == Sweep.State.QUEUED ? 1 : 0)
                .setRunning(sweep.getState() == Sweep.State.RUNNING ? 1 : 0)
                .build());
    }

    private void report(RunProgress progress) {
        if (System.nanoTime() - lastReport > REPORT_EVERY.toNanos()) {
            lastReport = System.nanoTime();
            spec.commandLine()
                    .getErr()
                    .printf(
                            "Waiting: %d queued, %d running, %d done%s%n",
                            progress.getQueued(),
                            progress.getRunning(),
                            progress.getSuccess() + progress.getFailed() + progress.getCanceled(),
                            progress.getRunning() == 0 ? ". 'assay get tasks' and 'assay get workers' tell why" : "");
        }
    }

    private static String summary(List<Result> results) {
        Map<Result.State, Integer> counts = new EnumMap<>(Result.State.class);
        results.forEach(result -> counts.merge(result.getState(), 1, Integer::sum));
        return counts.entrySet().stream()
                .map(count -> count.getValue() + " " + count.getKey().name().toLowerCase(Locale.ROOT))
                .collect(Collectors.joining(", "));
    }

    private static int exitCode(Result.State state) {
        return switch (state) {
            case PASS, SKIPPED -> 0;
            case WARN -> 1;
            case FAIL -> 2;
            case ERROR, STATE_UNSPECIFIED, UNRECOGNIZED -> Assay.ERROR;
        };
    }
}
