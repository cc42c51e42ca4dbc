package dev.assay.engine.sodacl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.check.Assertion;
import dev.assay.engine.check.Check;
import dev.assay.engine.check.Dataset;
import dev.assay.engine.check.Metric;
import dev.assay.engine.check.Suite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CheckFilesTest {
    private static final Variables RUN = Variables.ofAnyRun();

    private static List<Object> meaning(Check check) {
        Dataset.Filter filter = check.dataset() == null ? null : check.dataset().filter();
        return Arrays.asList(
                check.assertion(),
                check.filter(),
                filter == null ? null : filter.where(),
                check.sampling(),
                check.labels());
    }

    private static List<Check> checks(String text) {
        Parsed parsed = SodaClParser.parse(text, RUN);
        assertThat(parsed.errors()).as(text).isEmpty();
        Suite suite = parsed.suite();
        return Stream.concat(
                        suite.configuredChecks().stream(),
                        suite.forEach().stream().flatMap(section -> suite.expand(section, "stg_a").stream()))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"metrics", "tables", "queries"})
    void splittingAndJoiningKeepWhatEachCheckMeans(String name) throws IOException {
        String file = Files.readString(Path.of("src/test/resources/sodacl", name + ".yml"));
        List<List<Object>> meant =
                checks(file).stream().map(CheckFilesTest::meaning).toList();

        List<CheckFiles.Part> parts = CheckFiles.split(file, "shop", List.of("stg_a", "stg_tmp1", "orders"))
                .parts();

        assertThat(parts)
                .map(part -> meaning(StoredCheck.parse(
                        part.checkYml(),
                        "shop",
                        part.table() == null ? "any" : part.table().table().name(),
                        RUN)))
                .containsExactlyElementsOf(meant);
        assertThat(checks(CheckFiles.join(parts))).map(CheckFilesTest::meaning).containsExactlyElementsOf(meant);
    }

    @Test
    void checkThatNeedsNothingElseIsBareAndItsNameIsUnique() {
        CheckFiles.Split split = CheckFiles.split(
                "variables: {x: 1}\nchecks for t:\n  - row_count > 0\n  - nonsense\n  - row_count > 0",
                "shop",
                List.of());
        assertThat(split.parts()).map(CheckFiles.Part::checkYml).containsExactly("row_count > 0\n", "row_count > 0\n");
        assertThat(split.parts()).map(CheckFiles.Part::name).containsExactly("row_count > 0", "row_count > 0 (2)");
        assertThat(split.errors())
                .singleElement()
                .extracting(problem -> problem.location().line())
                .isEqualTo(4);
    }

    @Test
    void forEachThatMakesTooManyChecksStopsAtTheLimit() {
        String file = "for each dataset T:\n  datasets: ['%']\n  checks:\n"
                + "    - row_count > 0\n".repeat(SodaClParser.MAX_CHECKS + 1);
        CheckFiles.Split split = CheckFiles.split(file, "shop", List.of("a", "b"));
        assertThat(split.parts()).hasSize(SodaClParser.MAX_CHECKS);
        assertThat(split.errors())
                .hasSize(2)
                .allSatisfy(problem -> assertThat(problem.message()).contains("limit of 10000 checks"));
    }

    @Test
    void joinedChecksOfHistoryKeepTheTimeThatEachMeasuresItsAgeFrom() {
        String first = "variables: {b: '2026-03-01'}\nchecks for t:\n  - anomaly detection for freshness(ts, b)";
        String second =
                "variables: {b: '2026-04-01'}\nchecks for t:\n  - change for freshness(ts, b) between -1h and 1h";

        String joined = CheckFiles.join(
                List.of(CheckFiles.Part.of("t", "First", first), CheckFiles.Part.of("t", "Second", second)));

        assertThat(checks(joined))
                .map(check -> ((Metric.Age) ((Assertion.Measure) check.assertion()).metric()).now())
                .containsExactly(Instant.parse("2026-03-01T00:00:00Z"), Instant.parse("2026-04-01T00:00:00Z"));
    }

    @Test
    void joinedChecksDoNotShareFiltersOrConfigurations() {
        String first =
                "filter t [f]:\n  where: day = '${ds}'\nconfigurations for t: {valid min for a: 1}\nchecks for t [f]: [min(a) > 0]";
        String second = "variables: {n: 2}\nfilter t [f]:\n  where: b = ${n}\nchecks for t [f]: [min(a) > 0]";
        assertThat(CheckFiles.join(List.of(
                        CheckFiles.Part.of("t", "min(a) > 0", first), CheckFiles.Part.of("t", "Other", second))))
                .isEqualTo("""
                filter t [f]:
                  where: day = '${ds}'

                filter t [f_2]:
                  where: b = 2

                checks for t [f]:
                  - min(a) > 0:
                      valid min: 1

                checks for t [f_2]:
                  - min(a) > 0:
                      name: Other
                """);
    }
}
