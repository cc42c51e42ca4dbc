package dev.assay.cli.bench;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.source.SourceEngine;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A courier's parcels and their senders, generated on the server with a few planted faults. Text is scattered over the
 * key's order, so that no sort or cache is flattered.
 */
final class ParcelTables {
    private static final int ROWS_PER_SENDER = 25;

    private ParcelTables() {}

    static List<String> statements(SourceEngine engine, int rows) {
        boolean mysql = engine == SourceEngine.MYSQL;
        int senders = rows / ROWS_PER_SENDER;
        String time = mysql ? "DATETIME" : "TIMESTAMP";
        String plusMinutes = mysql
                ? "TIMESTAMP '2025-01-01 00:00:00' + INTERVAL (%s) MINUTE"
                : "TIMESTAMP '2025-01-01 00:00:00' + (%s) * INTERVAL '1 minute'";
        return List.of(
                "CREATE TABLE numbers (n BIGINT PRIMARY KEY)",
                IntStream.range(0, 10_000)
                        .mapToObj(n -> "(" + n + ")")
                        .collect(joining(",", "INSERT INTO numbers VALUES ", "")),
                "CREATE TABLE senders (id INT PRIMARY KEY)",
                "INSERT INTO senders SELECT n FROM " + upTo(senders),
                """
                CREATE TABLE parcels (id BIGINT PRIMARY KEY, tracking VARCHAR(16), sender_id INT, service VARCHAR(12),
                  postcode VARCHAR(10), contact VARCHAR(60), grams INT, postage DECIMAL(9,2), posted_at %1$s,
                  delivered_at %1$s)""".formatted(time),
                """
                INSERT INTO parcels SELECT n,
                  CONCAT('PX', 1000000000 + (CASE WHEN MOD(n, 887) = 0 THEN n + 1 ELSE n END * 48271) %% 2147483647),
                  CASE WHEN MOD(n, 661) = 0 THEN -1 ELSE MOD(n * 40503, %s) END,
                  CASE MOD(n * n, 13) WHEN 0 THEN 'freight' WHEN 1 THEN 'express' WHEN 3 THEN 'Locker?' ELSE 'standard' END,
                  CASE WHEN MOD(n, 41) = 0 THEN 'unknown' ELSE CONCAT('', 10000 + MOD(n * 577, 89989)) END,
                  CASE WHEN MOD(n, 29) = 0 THEN NULL ELSE CONCAT('parcel.', MOD(n * 263, 500009),
                    CASE WHEN MOD(n, 409) = 0 THEN '' WHEN MOD(n, 3) = 0 THEN '@example.org' ELSE '@example.com' END) END,
                  MOD(n * 1103, 31013), MOD(n * 367, 9001) * 0.01,
                  %s,
                  CASE WHEN MOD(n, 8) > 0 THEN %s END
                FROM %s ORDER BY n""".formatted(
                                senders,
                                plusMinutes.formatted("MOD(n * 97, 525600)"),
                                plusMinutes.formatted("MOD(n * 97, 525600) + MOD(n, 4999) - 3"),
                                upTo(rows)),
                mysql ? "ANALYZE TABLE parcels, senders" : "VACUUM ANALYZE");
    }

    private static String upTo(int count) {
        return "(SELECT a.n * 10000 + b.n AS n FROM numbers a, numbers b WHERE a.n <= %s AND a.n * 10000 + b.n < %s) series"
                .formatted(count / 10_000, count);
    }
}
