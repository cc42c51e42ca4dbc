package dev.assay.cli.backtest;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.cli.Assay;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BacktestCommandTest {
    private static final String CLEAN = "timestamp,value\n" + rows("yyyy-MM-dd HH:mm:ss", "%s,%.1f", Locale.ROOT);

    private final Path file;

    BacktestCommandTest(@TempDir Path folder) {
        file = folder.resolve("series.csv");
    }

    @Test
    void jsonHasAnEntryForEachRowAndNoRangeWhileItLearns() throws IOException {
        List<String> lines = run(0, CLEAN + "2026-03-31,\n", "--json").lines().toList();

        assertThat(lines).hasSize(33).startsWith("[").endsWith("]");
        assertThat(lines.get(1))
                .isEqualTo(
                        "  {\"timestamp\":\"2026-03-01T00:00:00Z\",\"value\":1200.5,\"lower\":null,\"upper\":null,\"anomaly\":false},");
        assertThat(lines.get(15)).containsPattern("\"lower\":1\\d{3}\\.\\d+,\"upper\":1\\d{3}\\.");
        assertThat(lines.stream().filter(line -> line.contains("true")))
                .singleElement()
                .asString()
                .contains("2026-03-26");
        assertThat(lines.get(31)).contains("\"value\":null");
    }

    @Test
    void theTableListsAnomaliesAndTheOptionsChooseThem() throws IOException {
        assertThat(run(0, CLEAN)).contains("2026-03-26T00:00:00Z", "600.5", "Anomalies: 1. Rows judged: 16 of 30.");
        assertThat(run(0, CLEAN, "--direction", "up")).startsWith("Anomalies: 0.");
        assertThat(run(0, CLEAN, "--holidays", "2026-03-26")).startsWith("Anomalies: 0.");
        assertThat(run(0, CLEAN, "--time-zone", "Asia/Shanghai")).contains("2026-03-26T00:00:00+08:00");
        assertThat(run(3, CLEAN, "--sensitivity", "11")).contains("--sensitivity must be from 1 to 10");
    }

    @Test
    void aFileAsPeopleSaveItGivesTheCleanFilesResult() throws IOException {
        String expected = run(0, CLEAN, "--json");
        List<String> variants = List.of(
                "\uFEFF" + CLEAN.replace("\n", "\r\n\r\n") + ",\r\n",
                rows("yyyy/M/d", "%s,%.2f", Locale.ROOT),
                "Sales report\n\nsep=;\nDatum;Umsatz\n" + rows("dd.MM.yyyy", "%s;%,.1f", Locale.GERMANY),
                "\"VALUE\",\"note\",\"Timestamp\"\n"
                        + rows("M/d/yyyy h:mm a", "\"%2$,.1f\",\"a, \"\"b\"\"\",%1$s", Locale.US),
                "日期\t数值\n" + rows("yyyy年M月d日", " %s \t %.1f", Locale.ROOT));
        for (String variant : variants) {
            assertThat(run(0, variant, "--json")).as(variant).isEqualTo(expected);
        }
        Files.writeString(file, CLEAN, UTF_16);
        assertThat(execute(0, "--json")).isEqualTo(expected);
    }

    @Test
    void aFileWithTheNewestRowFirstIsJudgedInTimeOrderAndPrintedInItsOwn() throws IOException {
        List<String> rows = new ArrayList<>(CLEAN.lines().skip(1).toList());
        Collections.reverse(rows);
        List<String> lines = run(0, String.join("\n", rows), "--json").lines().toList();
        assertThat(lines.get(5)).contains("2026-03-26", "true");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            2026-03-01,1~2026-03-02,many | :3:12: 'many' is not a number
            2026-02-30,1                 | :2:1: '2026-02-30' is not a time
            2026-03-01,1~yesterday,2     | :3:1: 'yesterday' is not a time
            01/02/2026,1                 | may have its day or its month first
            2026-03-01,1,200             | :2:1: Expected 2 fields but found 3
            2026-03-01,1~2026-03-02      | :3:1: Expected 2 fields but found 1
            2026-03-01,"1                | A quote is not closed
            2026-03-01,1e999             | is beyond the limit
            ~                            | The file has no rows
            """)
    void aMistakeIsRefusedWithItsLineAndCause(String rows, String message) throws IOException {
        assertThat(run(3, "timestamp,value\n" + rows.replace('~', '\n'))).contains(message);
    }

    private static String rows(String datePattern, String rowFormat, Locale locale) {
        DateTimeFormatter dates = DateTimeFormatter.ofPattern(datePattern, Locale.US);
        return IntStream.range(0, 30)
                .mapToObj(day -> String.format(
                        locale,
                        rowFormat + "\n",
                        dates.format(LocalDate.of(2026, 3, 1 + day).atStartOfDay()),
                        day == 25 ? 600.5 : 1200.5 + day * 37 % 23))
                .collect(Collectors.joining());
    }

    private String run(int exitCode, String content, String... options) throws IOException {
        Files.writeString(file, content, UTF_8);
        return execute(exitCode, options);
    }

    private String execute(int exitCode, String... options) {
        StringWriter output = new StringWriter();
        String[] arguments = Stream.concat(Stream.of("backtest", file.toString()), Stream.of(options))
                .toArray(String[]::new);
        assertThat(Assay.execute(new PrintWriter(output), new PrintWriter(output), arguments))
                .as(output::toString)
                .isEqualTo(exitCode);
        return output.toString();
    }
}
