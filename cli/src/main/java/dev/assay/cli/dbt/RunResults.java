package dev.assay.cli.dbt;

import com.fasterxml.jackson.core.JsonToken;
import dev.assay.cli.CommandFailure;
import dev.assay.cli.imports.Texts;
import dev.assay.engine.sodacl.Variables;
import dev.assay.v1.DbtResult;
import dev.assay.v1.Result;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The verdicts in a {@code run_results.json}. What dbt did with models, seeds and snapshots is left out. */
record RunResults(Artifact artifact, Instant time, List<DbtResult> verdicts) {
    // A thousand verdicts must fit into one call.
    private static final int MAX_MESSAGE = 1000;
    private static final int MAX_SQL = 3000;
    private static final Set<String> WANTED = Set.of("unique_id", "status", "failures", "message", "compiled_code");
    private static final Map<String, Result.State> STATES = Map.of(
            "pass", Result.State.PASS,
            "warn", Result.State.WARN,
            "fail", Result.State.FAIL,
            "error", Result.State.ERROR,
            "runtime error", Result.State.ERROR,
            "skipped", Result.State.SKIPPED);
    /** A test that dbt only compiled, or had no need to run. */
    private static final Set<String> NO_VERDICT = Set.of("success", "no-op", "reused");

    static RunResults read(Artifact artifact) {
        Instant time = Variables.parseTime(
                        artifact.metadata().get("generated_at").text())
                .orElseThrow(() -> new CommandFailure(artifact.file() + ": metadata.generated_at is not a time"));
        Map<String, DbtResult> verdicts = new LinkedHashMap<>();
        artifact.read((section, parser) -> {
            boolean isResults = section.equals("results") && parser.currentToken() == JsonToken.START_ARRAY;
            while (isResults && parser.nextToken() != JsonToken.END_ARRAY) {
                verdict(Json.read(parser, WANTED::contains), artifact)
                        .ifPresent(verdict -> verdicts.put(verdict.getUniqueId(), verdict));
                if (verdicts.size() > Manifest.MAX_TESTS) {
                    throw new CommandFailure(
                            artifact.file() + " is past the limit of " + Manifest.MAX_TESTS + " tests");
                }
            }
            return true;
        });
        return new RunResults(artifact, time, List.copyOf(verdicts.values()));
    }

    String invocationId() {
        return artifact.metadata().get("invocation_id").text();
    }

    private static Optional<DbtResult> verdict(Json result, Artifact artifact) {
        String id = result.get("unique_id").text();
        String status = result.get("status").text().toLowerCase(Locale.ROOT);
        if (!(id.startsWith("test.") || id.startsWith("unit_test.")) || NO_VERDICT.contains(status)) {
            return Optional.empty();
        }
        Result.State state = Optional.ofNullable(STATES.get(status))
                .orElseThrow(() ->
                        new CommandFailure(artifact.file() + ": " + id + " has the unknown status '" + status + "'"));
        // A unit test's message is a table in colours.
        String message = result.get("message").text().replaceAll("\\e\\[[0-9;]*m", "");
        String sql = result.get("compiled_code").text().strip();
        String kept = Texts.cut(sql, MAX_SQL);
        DbtResult.Builder verdict = DbtResult.newBuilder()
                .setUniqueId(id)
                .setState(state)
                .setMessage(Texts.cut(message, MAX_MESSAGE))
                .setSql(kept.equals(sql) ? sql : kept + "…");
        String failures = result.get("failures").text();
        if (failures.matches("-?\\d{1,18}(\\.\\d+)?")) {
            verdict.setFailures(Double.parseDouble(failures));
        }
        return Optional.of(verdict.build());
    }
}
