package dev.assay.engine.anomaly;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Prints the detector's figures in the benchmarks page. It runs only when it is named. */
class DetectorBenchmark {
    private static final Set<String> REFERENCE = Set.of(
            "nyc_taxi",
            "exchange-3_cpc_results",
            "exchange-4_cpm_results",
            "TravelTime_387",
            "occupancy_t4013",
            "Twitter_volume_AMZN",
            "elb_request_count_8c0756",
            "rds_cpu_utilization_e47b3b");
    private static final Pattern FILE = Pattern.compile("\"(\\w+/([^\"]+)\\.csv)\":([^/]*)]");
    private static final Pattern WINDOW = Pattern.compile("\"(20[^\"]+)\",\\s*\"(20[^\"]+)\"");

    /** Anomalies that were found, of how many, and false alarms in how many points. */
    private record Score(long found, long labelled, long falseAlarms, long points) {
        Score plus(Score other) {
            return new Score(
                    found + other.found,
                    labelled + other.labelled,
                    falseAlarms + other.falseAlarms,
                    points + other.points);
        }
    }

    @ParameterizedTest
    @CsvSource({"0.02, 180", "0.05, 180", "0.07, 180", "0.02, 42", "0.05, 42", "0.07, 42"})
    void generatedSeries(double noise, int days) {
        Score total = new Score(0, 0, 0, 0);
        for (long seed = 70_000; total.points() < 8000; seed++) {
            List<Point> series = Generated.daily(seed, days, noise);
            Random random = new Random(-seed * 7919);
            Set<Integer> drops = IntStream.range(0, days)
                    .filter(day -> random.nextDouble() < 0.03)
                    .boxed()
                    .collect(Collectors.toSet());
            drops.forEach(day -> Generated.change(series, day, value -> value * 0.7));
            List<Expectation> found = new Detector(Settings.DEFAULT).backtest(series);
            for (int day = 28; day < days; day++) {
                int flagged = found.get(day).anomaly() ? 1 : 0;
                total = total.plus(drops.contains(day) ? new Score(flagged, 1, 0, 0) : new Score(0, 0, flagged, 1));
            }
        }
        System.out.println("Noise " + noise + ", " + days + " days: " + total);
        assertThat(total.falseAlarms() * 100).isLessThan(total.points());
    }

    @Test
    void labelledSeries() throws IOException {
        Path nab = Path.of(requireNonNull(System.getProperty("nab"), "Set -Dnab to a checkout of numenta/NAB"));
        Map<String, Score> totals = new TreeMap<>();
        Matcher file = FILE.matcher(Files.readString(nab.resolve("labels/combined_windows.json")));
        for (int others = 0; file.find(); ) {
            Score score = score(nab.resolve("data").resolve(file.group(1)), file.group(3));
            boolean isReference = REFERENCE.contains(file.group(2));
            totals.merge(isReference ? "reference" : others++ % 3 == 1 ? "held out" : "tuning", score, Score::plus);
            if (file.group(2).equals("nyc_taxi")) {
                totals.put("nyc_taxi alone", score);
            }
        }
        totals.forEach((part, score) -> System.out.println(part + ": " + score));
        assertThat(requireNonNull(totals.get("reference")).found()).isGreaterThanOrEqualTo(20);
    }

    private static Score score(Path file, String labels) throws IOException {
        List<List<Instant>> windows = WINDOW.matcher(labels)
                .results()
                .map(window -> List.of(time(window.group(1)), time(window.group(2))))
                .toList();
        List<Point> series = Files.readAllLines(file).stream()
                .skip(1)
                .map(line -> line.split(",", 2))
                .map(cells -> new Point(time(cells[0]), Double.parseDouble(cells[1])))
                .toList();
        List<Expectation> found = new Detector(Settings.DEFAULT).backtest(series);
        int probation = Math.min(750, series.size() * 15 / 100);
        Set<List<Instant>> detected = new HashSet<>();
        int falseAlarms = 0;
        int lastFalse = -100;
        for (int index = 0; index < series.size(); index++) {
            Instant time = series.get(index).time();
            List<List<Instant>> holding = windows.stream()
                    .filter(window -> !time.isBefore(window.get(0)) && !time.isAfter(window.get(1)))
                    .toList();
            if (found.get(index).anomaly()) {
                detected.addAll(holding);
                if (holding.isEmpty() && index >= probation) {
                    falseAlarms += index - lastFalse > 10 ? 1 : 0;
                    lastFalse = index;
                }
            }
        }
        return new Score(detected.size(), windows.size(), falseAlarms, series.size());
    }

    private static Instant time(String text) {
        return Timestamps.time(text, ZoneOffset.UTC).orElseThrow().toInstant();
    }
}
