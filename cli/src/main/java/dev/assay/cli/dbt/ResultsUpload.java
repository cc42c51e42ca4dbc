package dev.assay.cli.dbt;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import com.google.protobuf.Timestamp;
import dev.assay.cli.CommandFailure;
import dev.assay.cli.client.Master;
import dev.assay.cli.records.Terminal;
import dev.assay.v1.DbtResult;
import dev.assay.v1.DbtServiceGrpc;
import dev.assay.v1.LoadDbtResultsRequest;
import dev.assay.v1.LoadDbtResultsResponse.Outcome;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Hands one run's verdicts to the master, and says what became of them. A load that broke off can be repeated. */
final class ResultsUpload {
    private static final int BATCH = 1000;

    private final RunResults results;
    private final boolean isDryRun;
    private final Map<Outcome, List<DbtResult>> byOutcome = new EnumMap<>(Outcome.class);

    private ResultsUpload(RunResults results, boolean isDryRun) {
        this.results = results;
        this.isDryRun = isDryRun;
    }

    /**
     * Sends the verdicts in batches.
     *
     * @param settings the request, without its results
     * @param comingTests those that a dry run of a manifest would have imported
     */
    static ResultsUpload send(
            Master master, RunResults results, LoadDbtResultsRequest settings, Set<String> comingTests) {
        ResultsUpload upload = new ResultsUpload(results, settings.getValidateOnly());
        List<DbtResult> all = results.verdicts();
        for (int start = 0; start < all.size(); start += BATCH) {
            LoadDbtResultsRequest request = settings.toBuilder()
                    .setRunTime(timestamp(results.time()))
                    .setInvocationId(results.invocationId())
                    .addAllResults(all.subList(start, Math.min(all.size(), start + BATCH)))
                    .build();
            List<Outcome> outcomes = master.call(DbtServiceGrpc::newBlockingStub, stub -> stub.loadDbtResults(request))
                    .getOutcomesList();
            for (int index = 0; index < outcomes.size(); index++) {
                DbtResult result = request.getResults(index);
                boolean isComing =
                        outcomes.get(index) == Outcome.UNKNOWN_TEST && comingTests.contains(result.getUniqueId());
                upload.byOutcome
                        .computeIfAbsent(isComing ? Outcome.LOADED : outcomes.get(index), outcome -> new ArrayList<>())
                        .add(result);
            }
        }
        return upload;
    }

    void print(PrintWriter out, PrintWriter err) {
        List<DbtResult> unknown = with(Outcome.UNKNOWN_TEST);
        if (!unknown.isEmpty() && unknown.size() == results.verdicts().size()) {
            throw new CommandFailure(results.artifact().file() + ": Assay knows none of these tests, such as "
                    + Terminal.oneLine(unknown.get(0).getUniqueId())
                    + ". Import the manifest.json of the same run first, or give both files");
        }
        out.println(summary());
        if (!with(Outcome.LOADED_AS_HISTORY).isEmpty()) {
            out.println(with(Outcome.LOADED_AS_HISTORY).size()
                    + " of them are history and alert nobody, since their checks have results of a later date");
        }
        if (!unknown.isEmpty()) {
            err.println("Not loaded, since no imported manifest ties them to a table: " + unknown.size());
            unknown.forEach(result -> err.println("  " + Terminal.oneLine(result.getUniqueId())));
        }
    }

    private String summary() {
        List<DbtResult> loaded = new ArrayList<>(with(Outcome.LOADED));
        loaded.addAll(with(Outcome.LOADED_AS_HISTORY));
        int passedOver = with(Outcome.ALREADY_LOADED).size();
        String earlier = passedOver + " passed over (loaded before, older than the last run, or skipped by dbt)";
        if (results.verdicts().isEmpty()) {
            return "No results: this run of dbt ran no tests";
        }
        if (loaded.isEmpty()) {
            return "No new results: " + earlier;
        }
        String count = loaded.size() + (loaded.size() == 1 ? " result" : " results");
        return (isDryRun ? "Dry run: " + count + " to load" : count + " loaded")
                + loaded.stream().collect(groupingBy(DbtResult::getState, TreeMap::new, counting())).entrySet().stream()
                        .map(state ->
                                state.getValue() + " " + state.getKey().name().toLowerCase(Locale.ROOT))
                        .collect(joining(", ", ": ", passedOver == 0 ? "" : "; " + earlier));
    }

    private static Timestamp timestamp(Instant time) {
        return Timestamp.newBuilder()
                .setSeconds(time.getEpochSecond())
                .setNanos(time.getNano())
                .build();
    }

    private List<DbtResult> with(Outcome outcome) {
        return byOutcome.getOrDefault(outcome, List.of());
    }
}
