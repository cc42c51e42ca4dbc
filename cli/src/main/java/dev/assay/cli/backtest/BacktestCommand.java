package dev.assay.cli.backtest;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.assay.cli.CommandFailure;
import dev.assay.cli.records.Terminal;
import dev.assay.engine.anomaly.Detector;
import dev.assay.engine.anomaly.Direction;
import dev.assay.engine.anomaly.Expectation;
import dev.assay.engine.anomaly.Point;
import dev.assay.engine.anomaly.Settings;
import dev.assay.engine.anomaly.Timestamps;
import dev.assay.engine.yaml.InvalidInput;
import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Runs the anomaly detector over a file. It needs no server. */
@Command(name = "backtest", description = "Run the anomaly detector over a timestamp,value file.")
public final class BacktestCommand implements Callable<Integer> {
    private static final String ROW = "%-25s  %14s  %14s  %14s%n";
    private static final MathContext SHOWN = new MathContext(7);

    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "FILE", description = "A CSV file with the columns timestamp and value.")
    Path file = Path.of("");

    @Option(names = "--json", description = "Print every row, with its expected range, as one JSON array.")
    boolean json;

    @Option(names = "--sensitivity", paramLabel = "N", description = "From 1 to 10; 5 by default.")
    int sensitivity = Settings.DEFAULT_SENSITIVITY;

    @Option(
            names = "--direction",
            paramLabel = "D",
            description = "The moves that count: both (the default), up or down.")
    Direction direction = Direction.BOTH;

    @Option(
            names = "--holidays",
            paramLabel = "DATE",
            split = ",",
            description = "Days to neither judge nor learn from.")
    List<String> holidays = new ArrayList<>();

    @Option(
            names = "--time-zone",
            paramLabel = "ZONE",
            description = "Where days begin. By default each time is taken as it is written.")
    @Nullable
    ZoneId zone;

    @Override
    public Integer call() throws IOException {
        Detector detector = new Detector(settings());
        List<Sample> samples;
        try {
            samples = SeriesFile.read(file, zone);
        } catch (InvalidInput e) {
            throw new CommandFailure(Terminal.oneLine(e.problem().toString()), e);
        }
        List<Expectation> expectations = judgeInTimeOrder(detector, samples);
        PrintWriter out = spec.commandLine().getOut();
        if (json) {
            printJson(out, samples, expectations);
        } else {
            printAnomalies(out, samples, expectations);
        }
        return 0;
    }

    private Settings settings() {
        Set<LocalDate> days = holidays.stream()
                .map(text -> Timestamps.date(text)
                        .orElseThrow(() -> new CommandFailure(
                                "--holidays: '" + text + "' is not a date: write the year first, as in 2026-10-01")))
                .collect(Collectors.toSet());
        try {
            return new Settings(sensitivity, direction, ZoneOffset.UTC, days);
        } catch (IllegalArgumentException e) {
            throw new CommandFailure("--" + e.getMessage(), e);
        }
    }

    // Exports often have the newest row first.
    private static List<Expectation> judgeInTimeOrder(Detector detector, List<Sample> samples) {
        List<Integer> order = IntStream.range(0, samples.size())
                .boxed()
                .sorted(Comparator.comparing(row -> samples.get(row).time().toInstant()))
                .toList();
        List<Expectation> judged = detector.backtest(order.stream()
                .map(samples::get)
                .map(sample -> new Point(sample.time().toLocalDateTime().toInstant(ZoneOffset.UTC), sample.value()))
                .toList());
        List<Expectation> byRow = new ArrayList<>(judged);
        for (int rank = 0; rank < order.size(); rank++) {
            byRow.set(order.get(rank), judged.get(rank));
        }
        return byRow;
    }

    private static void printJson(PrintWriter out, List<Sample> samples, List<Expectation> expectations)
            throws IOException {
        JsonGenerator json = new JsonFactory().createGenerator(out);
        json.setRootValueSeparator(null);
        json.writeRaw('[');
        for (int row = 0; row < samples.size(); row++) {
            json.writeRaw(row == 0 ? "\n  " : ",\n  ");
            json.writeStartObject();
            json.writeStringField("timestamp", timestamp(samples.get(row)));
            writeNumber(json, "value", samples.get(row).value());
            writeNumber(json, "lower", expectations.get(row).lower());
            writeNumber(json, "upper", expectations.get(row).upper());
            json.writeBooleanField("anomaly", expectations.get(row).anomaly());
            json.writeEndObject();
        }
        json.writeRaw("\n]\n");
        json.flush();
    }

    private static void writeNumber(JsonGenerator json, String name, double number) throws IOException {
        if (Double.isFinite(number)) {
            json.writeNumberField(name, number);
        } else {
            json.writeNullField(name);
        }
    }

    private static void printAnomalies(PrintWriter out, List<Sample> samples, List<Expectation> expectations) {
        int anomalies = 0;
        for (int row = 0; row < samples.size(); row++) {
            Expectation expectation = expectations.get(row);
            if (expectation.anomaly()) {
                if (anomalies++ == 0) {
                    out.format(Locale.ROOT, ROW, "TIMESTAMP", "VALUE", "LOWER", "UPPER");
                }
                out.format(
                        Locale.ROOT,
                        ROW,
                        timestamp(samples.get(row)),
                        shown(samples.get(row).value()),
                        shown(expectation.lower()),
                        shown(expectation.upper()));
            }
        }
        long judged = expectations.stream()
                .filter(expectation -> expectation.status() == Expectation.Status.JUDGED)
                .count();
        out.println(
                judged == 0
                        ? "No row was judged: the detector first learns from 14 daily values, or 48 more frequent ones."
                        : "Anomalies: " + anomalies + ". Rows judged: " + judged + " of " + samples.size() + ".");
    }

    private static String timestamp(Sample sample) {
        return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(sample.time());
    }

    private static String shown(double number) {
        return Double.isFinite(number)
                ? BigDecimal.valueOf(number).round(SHOWN).stripTrailingZeros().toPlainString()
                : "";
    }
}
