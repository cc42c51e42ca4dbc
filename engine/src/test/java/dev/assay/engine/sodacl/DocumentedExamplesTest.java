package dev.assay.engine.sodacl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.check.Assertion;
import dev.assay.engine.check.Condition;
import dev.assay.engine.history.Judge;
import dev.assay.engine.scan.Outcome;
import dev.assay.engine.scan.Scan;
import dev.assay.engine.scan.ScanOptions;
import dev.assay.engine.source.Source;
import dev.assay.engine.source.TestSources;
import dev.assay.testkit.TestDatabase;
import dev.assay.testkit.TestServer;
import dev.assay.v1.History;
import dev.assay.v1.Measurement;
import dev.assay.v1.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs each YAML block under docs/checks on each engine, against the verdicts in its comments. */
class DocumentedExamplesTest {
    private static final Path DOCS = Path.of("../docs/checks");
    private static final Pattern EXAMPLE = Pattern.compile("(?s)```yaml\n(.*?)```");
    private static final Pattern VERDICTS = Pattern.compile("# => (.*)");
    private static final Instant DAY_END = Instant.parse("2026-03-02T00:00:00Z");
    private static final Variables RUN =
            Variables.forRun(DAY_END.minus(Duration.ofDays(1)), DAY_END, DAY_END, ZoneOffset.UTC);

    private static final List<TestDatabase> databases = new ArrayList<>();
    private static final List<Source> sources = new ArrayList<>();

    @BeforeAll
    static void loadTables() throws IOException {
        String script = Files.readString(DOCS.resolve("example.sql")).strip();
        for (TestServer server : List.of(TestServer.MYSQL, TestServer.POSTGRES, TestServer.TRINO)) {
            TestDatabase database = server.createDatabase();
            databases.add(database);
            String respelled = switch (server) {
                case MYSQL -> script.replaceAll("TIMESTAMP(?! ')", "DATETIME");
                case POSTGRES -> script;
                case TRINO -> script.replace(" PRIMARY KEY", "").replaceAll("TIMESTAMP(?! ')", "TIMESTAMP(6)");
            };
            database.execute(respelled.split(";"));
            sources.add(new Source(TestSources.settings(database).build()));
        }
    }

    @AfterAll
    static void dropTables() {
        sources.forEach(Source::close);
        databases.forEach(TestDatabase::close);
    }

    static List<Path> pages() throws IOException {
        try (Stream<Path> files = Files.list(DOCS)) {
            return files.filter(file -> file.toString().endsWith(".md"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void examplesGiveTheVerdictsThatTheyState(Path page) throws IOException {
        List<MatchResult> examples =
                EXAMPLE.matcher(Files.readString(page)).results().toList();
        assertThat(examples).isNotEmpty();
        for (MatchResult block : examples) {
            String example = block.group(1);
            List<String> stated = VERDICTS.matcher(example)
                    .results()
                    .flatMap(comment -> Stream.of(comment.group(1).split(", ")))
                    .toList();
            Parsed parsed = SodaClParser.parse(example, RUN);
            assertThat(parsed.errors()).isEmpty();
            assertThat(parsed.warnings()).isEmpty();
            for (int own = 0; own < sources.size(); own++) {
                Map<String, Source> named =
                        Map.of("shop", sources.get(own), "lake", sources.get((own + 1) % sources.size()));
                List<Outcome> outcomes = new Scan(parsed.suite(), named, "shop", ScanOptions.DEFAULT).run();
                Map<Integer, List<Outcome>> byCheck = outcomes.stream()
                        .sorted(Comparator.comparing(Outcome::name))
                        .collect(Collectors.groupingBy(Outcome::index, TreeMap::new, Collectors.toList()));
                assertThat(byCheck.values().stream().flatMap(DocumentedExamplesTest::verdicts))
                        .as("%s on %s", example, databases.get(own).server())
                        .containsExactlyElementsOf(stated);
            }
        }
    }

    private static Stream<String> verdicts(List<Outcome> segments) {
        Outcome first = segments.get(0);
        if (!first.check().needsHistory() || first.state() == Outcome.State.ERROR) {
            return segments.stream().map(DocumentedExamplesTest::verdict);
        }
        Map<String, Measurement> now =
                segments.stream().collect(Collectors.toMap(Outcome::segment, Outcome::measurement));
        return new Judge(first.check(), ZoneOffset.UTC)
                .judge(DAY_END.minus(Duration.ofDays(1)), now, past(first)).stream()
                        .sorted(Comparator.comparing(Result::getSegment))
                        .map(result -> result.getState().name().toLowerCase(Locale.ROOT)
                                + (result.hasResultValue() ? " " + Condition.number(result.getResultValue()) : ""));
    }

    /** The past that the pages describe below their examples. */
    private static History past(Outcome outcome) {
        String metric = outcome.check().assertion() instanceof Assertion.Measure measure
                ? measure.metric().name()
                : "";
        Measurement daily = outcome.measurement().toBuilder()
                .setValue(Map.of("row_count", 4, "net", 500).getOrDefault(metric, 400))
                .addMembers(Measurement.Member.newBuilder().setName("one_more"))
                .build();
        History.Builder past = History.newBuilder();
        IntStream.range(0, 60)
                .forEach(day ->
                        past.addTimes(DAY_END.minus(Duration.ofDays(61L - day)).getEpochSecond()));
        for (String segment : List.of("", "Revenue [held]", "Revenue [paid]")) {
            past.addSeriesBuilder()
                    .setSegment(segment)
                    .addAllTimes(past.getTimesList())
                    .addAllMeasurements(Collections.nCopies(60, daily));
        }
        return past.build();
    }

    private static String verdict(Outcome outcome) {
        String state = outcome.state().name().toLowerCase(Locale.ROOT);
        if (outcome.state() == Outcome.State.ERROR) {
            return state + " " + outcome.reason();
        }
        return outcome.value() == null ? state : state + " " + Condition.number(outcome.value());
    }
}
