package dev.assay.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.testkit.TestDatabase;
import dev.assay.testkit.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** It runs alone, since it exports and prunes the whole system. {@code -Dseed=N} tries other values. */
@Isolated
@ExtendWith(SharedInstallation.class)
class ExportTest {
    private static final Pattern NEEDED = Pattern.compile("set (\\w+) to the (.+)");

    private final Installation installation;

    @TempDir
    Path folder;

    ExportTest(Installation installation) {
        this.installation = installation;
    }

    @Test
    void anExportChangesNothingWhereItWasMadeAndRebuildsWhatIsGone() throws IOException {
        try (TestDatabase database = TestServer.MYSQL.createDatabase()) {
            RandomSystem system = new RandomSystem(Long.getLong("seed", 1), new Rest(installation), database);
            try {
                system.create();
                List<JsonNode> views = system.views();
                String export = exportThatChangesNothing();
                assertThat(export).doesNotContain("sealed-", "password: " + TestServer.MYSQL.password());

                system.delete();
                List<MatchResult> needed = NEEDED.matcher(
                                apply(Map.of()).expect(3).err())
                        .results()
                        .toList();
                assertThat(needed)
                        .map(one -> one.group(2))
                        .containsExactlyInAnyOrderElementsOf(system.secrets.keySet());
                Map<String, String> variables = new HashMap<>();
                needed.forEach(one -> variables.put(one.group(1), system.secrets.get(one.group(2))));
                apply(variables).expect(0);
                assertThat(system.views()).containsExactlyElementsOf(views);
                assertThat(installation.assay("export").expect(0).out()).isEqualTo(export);

                system.makeStale();
                exportThatChangesNothing();
            } finally {
                system.delete();
            }
        }
    }

    private String exportThatChangesNothing() throws IOException {
        String export = installation.assay("export").expect(0).out();
        Files.writeString(folder.resolve("assay.yml"), export);
        assertThat(apply(Map.of()).expect(0).out()).startsWith("No changes");
        return export;
    }

    private Command apply(Map<String, String> variables) {
        return installation.assay(
                variables, "apply", "--prune", "-f", folder.resolve("assay.yml").toString());
    }
}
