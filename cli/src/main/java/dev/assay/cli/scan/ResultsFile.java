package dev.assay.cli.scan;

import com.fasterxml.jackson.core.JsonEncoding;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.assay.engine.check.Condition;
import dev.assay.engine.scan.Outcome;
import dev.assay.engine.scan.StatementRun;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes the JSON of {@code -srf}, with the fields that tools read from Soda's. */
final class ResultsFile {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ssxxx", Locale.ROOT).withZone(ZoneOffset.UTC);

    private ResultsFile() {}

    static void write(Report report, OutputStream out) throws IOException {
        List<Object> checks = new ArrayList<>();
        Map<String, Object> metrics = new LinkedHashMap<>();
        List<Object> logs = new ArrayList<>();
        report.log().lines().forEach(line -> logs.add(log(line)));
        for (Outcome outcome : report.findings().outcomes()) {
            switch (outcome.state()) {
                case PASS, WARN, FAIL -> {
                    CheckResult result = new CheckResult(report, outcome);
                    checks.add(result.check());
                    result.metric().ifPresent(metric -> metrics.put(result.metricIdentity(), metric));
                }
                case ERROR -> logs.add(log(new Log.Line(Log.Level.ERROR, Report.problem(outcome), report.end())));
                case SKIPPED -> logs.add(log(new Log.Line(Log.Level.INFO, Report.problem(outcome), report.end())));
            }
        }
        Map<String, @Nullable Object> scan = new LinkedHashMap<>();
        scan.put("definitionName", report.definitionName());
        scan.put("defaultDataSource", report.source());
        scan.put("dataTimestamp", TIME.format(report.dataTime()));
        scan.put("scanStartTimestamp", TIME.format(report.start()));
        scan.put("scanEndTimestamp", TIME.format(report.end()));
        scan.put("hasErrors", report.errorCount() > 0);
        scan.put("hasWarnings", report.count(Outcome.State.WARN) > 0);
        scan.put("hasFailures", report.count(Outcome.State.FAIL) > 0);
        scan.put("metrics", metrics.values());
        scan.put("checks", checks);
        scan.put("queries", queries(report.findings().statements()));
        // Scripts written for Soda loop over these.
        List.of("automatedMonitoringChecks", "profiling", "metadata").forEach(key -> scan.put(key, List.of()));
        scan.put("logs", logs);
        try (JsonGenerator json = new JsonFactory().createGenerator(out, JsonEncoding.UTF8)) {
            write(json.useDefaultPrettyPrinter(), scan);
            json.writeRaw('\n');
        }
    }

    private static List<Object> queries(List<StatementRun> statements) {
        List<Object> queries = new ArrayList<>();
        for (StatementRun statement : statements) {
            String table = statement.table();
            Duration time = statement.duration();
            Map<String, @Nullable Object> query = new LinkedHashMap<>();
            query.put(
                    "name",
                    (queries.size() + 1) + "." + statement.source() + "." + (table.isEmpty() ? "" : table + ".")
                            + statement.purpose());
            query.put("dataSource", statement.source());
            query.put("table", table.isEmpty() ? null : table);
            query.put("sql", statement.sql());
            query.put("exception", statement.error().isEmpty() ? null : statement.error());
            query.put(
                    "duration",
                    time.toHours() + ":" + padded(time.toMinutesPart(), 2) + ":" + padded(time.toSecondsPart(), 2) + "."
                            + padded(time.toNanosPart() / 1000, 6));
            queries.add(query);
        }
        return queries;
    }

    private static String padded(int number, int digits) {
        String text = Integer.toString(number);
        return "0".repeat(digits - text.length()) + text;
    }

    private static Map<String, Object> log(Log.Line line) {
        Map<String, Object> log = new LinkedHashMap<>();
        log.put("level", line.level().name().toLowerCase(Locale.ROOT));
        log.put("message", line.message());
        log.put("timestamp", TIME.format(line.time()));
        return log;
    }

    private static void write(JsonGenerator json, @Nullable Object value) throws IOException {
        if (value instanceof Map<?, ?> map) {
            json.writeStartObject();
            for (Map.Entry<?, ?> field : map.entrySet()) {
                json.writeFieldName(String.valueOf(field.getKey()));
                write(json, field.getValue());
            }
            json.writeEndObject();
        } else if (value instanceof Collection<?> items) {
            json.writeStartArray();
            for (Object item : items) {
                write(json, item);
            }
            json.writeEndArray();
        } else if (value instanceof Double number) {
            // A count must read as 14, not 14.0.
            json.writeNumber(Condition.number(number));
        } else {
            json.writeObject(value);
        }
    }
}
