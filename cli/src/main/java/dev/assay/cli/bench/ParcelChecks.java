package dev.assay.cli.bench;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.source.SourceEngine;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The benchmark's checks, and the SQL that gives their values in each of the two baselines. */
final class ParcelChecks {
    private static final String REPEATS =
            "SELECT COUNT(*) FROM (SELECT %s 1 FROM parcels WHERE %2$s IS NOT NULL GROUP BY %2$s%3$s HAVING COUNT(*) > 1) r";
    private static final String ORPHANS =
            "SELECT COUNT(*) FROM parcels p LEFT JOIN senders s ON s.id = p.sender_id WHERE p.sender_id IS NOT NULL AND s.id IS NULL";

    private final boolean mysql;
    /** A check's line and keys, and the aggregate that measures it. */
    private final Map<String, String> aggregates = new LinkedHashMap<>();

    ParcelChecks(SourceEngine engine) {
        mysql = engine == SourceEngine.MYSQL;
        String differs = mysql ? "NOT REGEXP" : "!~";
        aggregates.put("row_count > 0", "COUNT(*)");
        for (String column : List.of("tracking", "sender_id", "contact", "delivered_at")) {
            aggregates.put("missing_count(" + column + ") = 0", "COUNT(*) - COUNT(" + column + ")");
        }
        count("missing_count(postcode) = 0: {missing values: [unknown]}", "postcode IS NULL OR postcode = 'unknown'");
        count(
                "invalid_count(service) = 0: {valid values: [standard, express, freight]}",
                "service NOT IN ('standard', 'express', 'freight')");
        count(
                "invalid_count(tracking) = 0: {valid regex: '^PX[0-9]{10}$'}",
                "tracking " + differs + " '^PX[0-9]{10}$'");
        count(
                "invalid_count(contact) = 0: {valid format: email}",
                "contact " + differs + " '^[A-Za-z0-9._%+-]+@[A-Za-z0-9._%-]+[.][A-Za-z]{2,}$'");
        count("invalid_count(postcode) = 0: {valid length: 5}", "CHAR_LENGTH(postcode) <> 5");
        count("invalid_count(grams) = 0: {valid min: 1, valid max: 30000}", "grams NOT BETWEEN 1 AND 30000");
        count("row_count > 0: {filter: service = 'freight'}", "service = 'freight'");
        count("failed rows: {fail condition: delivered_at < posted_at}", "delivered_at < posted_at");
        count("failed rows: {fail condition: postage = 0 AND grams > 1000}", "postage = 0 AND grams > 1000");
        aggregates.put("min(postage) >= 0", "MIN(postage)");
        aggregates.put("max(grams) <= 30000", "MAX(grams)");
        aggregates.put("avg(grams) > 0", "AVG(grams)");
        aggregates.put("sum(postage) > 0", "SUM(postage)");
        aggregates.put("max_length(contact) <= 60", "MAX(CHAR_LENGTH(contact))");
        aggregates.put(
                "avg(postage) > 0: {filter: service = 'express'}",
                "AVG(CASE WHEN service = 'express' THEN postage END)");
        aggregates.put("billed > 0: {billed expression: SUM(postage * grams)}", "SUM(postage * grams)");
    }

    String sodaCl() {
        return Stream.concat(
                        aggregates.keySet().stream(),
                        Stream.of(
                                "values in (sender_id) must exist in senders (id)",
                                "duplicate_count(tracking) = 0",
                                "duplicate_count(id) = 0"))
                .collect(joining("\n  - ", "checks for parcels:\n  - ", "\n"));
    }

    /** Plain SQL, as a tool that plans nothing sends it. In the order of the checks. */
    List<String> onePerCheck() {
        return Stream.concat(
                        aggregates.values().stream().map(aggregate -> "SELECT " + aggregate + " FROM parcels"),
                        Stream.of(ORPHANS, REPEATS.formatted("", "tracking", ""), REPEATS.formatted("", "id", "")))
                .toList();
    }

    /** The best that we can write by hand. The primary key proves the last value, so it is a constant. */
    List<String> handWritten() {
        String orphans = mysql
                ? "COUNT(CASE WHEN sender_id NOT IN (SELECT id FROM senders) THEN 1 END) FROM parcels"
                : "COUNT(sender_id) - COUNT(senders.id) FROM parcels LEFT JOIN senders ON senders.id = sender_id";
        return List.of(
                "SELECT " + String.join(", ", aggregates.values()) + ", " + orphans,
                REPEATS.formatted(mysql ? "SQL_BIG_RESULT" : "", "tracking", mysql ? "" : " COLLATE \"C\"")
                        .replaceFirst("COUNT\\(\\*\\)", "COUNT(*), 0"));
    }

    private void count(String check, String condition) {
        aggregates.put(
                check,
                mysql ? "COUNT(CASE WHEN " + condition + " THEN 1 END)" : "COUNT(*) FILTER (WHERE " + condition + ")");
    }
}
