package dev.assay.engine.sodacl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.check.Check;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VariablesTest {
    private static final Instant MIDNIGHT = Instant.parse("2026-03-09T04:00:00Z");
    // The day before is 23 hours long here.
    private static final Variables RUN = Variables.forRun(
            MIDNIGHT, MIDNIGHT.plusSeconds(86_400), MIDNIGHT.plusSeconds(90_000), ZoneId.of("America/New_York"));

    private static Parsed named(String name, Variables variables) {
        return SodaClParser.parse(
                "variables: {own: file}\nchecks for t:\n  - row_count > 0:\n      name: " + name, variables);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ${ds}                        | 2026-03-09
            ${ execution_date }          | 2026-03-09 00:00:00
            ${data_interval_start - 1d}  | 2026-03-08 00:00:00
            ${data_interval_start - 24h} | 2026-03-07 23:00:00
            ${data_interval_end}         | 2026-03-10 00:00:00
            ${NOW}                       | 2026-03-10 01:00:00
            ${ds-1w:yyyyMMdd}            | 20260302
            ${ds - 1mo:YYYY/MM/01}       | 2026/02/01
            ${ds + 1d - 30m:yy-MM-ddTHH} | 26-03-09T23
            """)
    void runVariablesAreSpelledInTheDatasetsZone(String written, String filled) {
        assertThat(named(written, RUN).suite().checks()).map(Check::name).containsExactly(filled);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            ${PATH}            | 'PATH' is not set
            ${env_var('PATH')} | 'PATH' is not set
            ${execution_dat}   | Did you mean 'execution_date'?
            ${ds:%Y%m%d}       | Cannot read the time format
            ${own - 1d}        | is not a time
            ${ds.upper()}      | Jinja expressions are not supported
            """)
    void runRefusesWhatItCannotFillAndNeverReadsTheEnvironment(String written, String message) {
        Parsed parsed = named(written, RUN);
        assertThat(parsed.suite().checks()).isEmpty();
        assertThat(parsed.errors()).singleElement().asString().contains(message);
    }

    @Test
    void inAScanTheEnvironmentWinsThenTheFileThenTheFlag() {
        Variables scan =
                Variables.forScan(Map.of("a", "env"), Map.of("a", "flag", "own", "flag", "day", "20260301"), MIDNIGHT);
        Parsed parsed = named("${a} ${own} ${day - 1d} ${unset}.", scan);
        assertThat(parsed.suite().checks()).map(Check::name).containsExactly("env file 20260228 .");
        assertThat(parsed.warnings()).singleElement().asString().contains("'unset' is not set");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-03-01T00:00:00",
                "2026-03-01 08:00+08:00",
                "2026-03-01T00:00:00.000Z",
                "2026/3/1",
                "2026-02-28T19:00:00-0500"
            })
    void timesAreReadInTheirCommonSpellings(String written) {
        assertThat(Variables.parseTime(written)).contains(Instant.parse("2026-03-01T00:00:00Z"));
    }

    @Test
    void variablesThatDoubleEachOtherHitALimit() {
        String doubling = IntStream.range(0, 60)
                .mapToObj(n -> "  v" + (n + 1) + ": ${v" + n + "}${v" + n + "}\n")
                .collect(Collectors.joining());
        assertThat(SodaClParser.parse("variables:\n  v0: x\n" + doubling, RUN)
                        .errors()
                        .get(0)
                        .message())
                .contains("limit of 4 MiB");
    }
}
