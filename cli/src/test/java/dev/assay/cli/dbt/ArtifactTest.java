package dev.assay.cli.dbt;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.assay.cli.CommandFailure;
import dev.assay.v1.DbtResult;
import dev.assay.v1.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArtifactTest {
    private static final String RESULTS = head("run-results/v4") + """
            , "results": [
              {"unique_id": "model.shop.orders", "status": "error"},
              {"unique_id": "test.shop.compiled_only", "status": "success"},
              {"unique_id": "test.shop.订单", "status": "warn", "failures": 2},
              {"unique_id": "unit_test.shop.orders.sums", "status": "skipped", "failures": null}]}
            """;

    private final Path folder;

    ArtifactTest(@TempDir Path folder) {
        this.folder = folder;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            manifest/v6    | }                   | versions 7 to 12
            manifest/v13   | }                   | of schema version 13
            run-results/v7 | }                   | versions 4 to 6
            catalog/v1     | }                   | dbt's catalog file
            nonsense       | }                   | was not written by dbt
            manifest/v12   | , "nodes": {"a": {  | ends too early
            manifest/v12   | , "nodes": oops}    | cannot read this as JSON
            """)
    void aFileThatCannotBeReadIsRefusedWithTheCause(String schema, String rest, String cause) throws IOException {
        assertRefused(head(schema) + rest, cause);
    }

    @Test
    void nestingHasALimit() throws IOException {
        assertRefused(head("manifest/v12") + ", \"docs\": " + "[".repeat(100_000), "nesting depth");
    }

    @Test
    void onlyTheVerdictsOfTestsAreReadInAnyEncodingAndFromTheProjectsFolder() throws IOException {
        Path file = Files.createDirectory(folder.resolve("target")).resolve("run_results.json");
        for (byte[] saved :
                List.of(("\uFEFF" + RESULTS.replace("\n", "\r\n")).getBytes(UTF_8), RESULTS.getBytes(UTF_16))) {
            Files.write(file, saved);
            assertThat(RunResults.read(Artifact.at(folder).get(0)).verdicts())
                    .extracting(DbtResult::getUniqueId, DbtResult::getState, DbtResult::hasFailures)
                    .containsExactly(
                            tuple("test.shop.订单", Result.State.WARN, true),
                            tuple("unit_test.shop.orders.sums", Result.State.SKIPPED, false));
        }
    }

    private void assertRefused(String content, String cause) throws IOException {
        Path file = Files.writeString(folder.resolve("any.json"), content);
        assertThatThrownBy(() -> Manifest.read(Artifact.at(file).get(0)))
                .isInstanceOf(CommandFailure.class)
                .hasMessageContainingAll("any.json", cause);
    }

    private static String head(String schema) {
        return "{\"metadata\": {\"generated_at\": \"2026-03-01T08:00:00.123456Z\","
                + " \"dbt_schema_version\": \"https://schemas.getdbt.com/dbt/" + schema + ".json\"}";
    }
}
