package dev.assay.e2e.bench;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Fills an empty metadata database with 100 days of daily runs, in the order in which they would have come. The rows
 * are made by the server. No source is active and no run falls due, so the services leave them alone.
 */
final class LargeMetadata {
    static final int SOURCES = 20;
    static final int DATASETS = 10_000;
    static final int CHECKS = 5 * DATASETS;
    static final int DAYS = 100;
    static final int RESULTS = CHECKS * DAYS;
    static final int OWNERS = 40;

    private final Statement statement;

    private LargeMetadata(Statement statement) {
        this.statement = statement;
    }

    static String datasetName(int id) {
        return "source_%d.db_%d.table_%d".formatted(1 + id % SOURCES, id % 7, id);
    }

    /** Does nothing if an earlier call has filled it, and refuses a database that holds anything else. */
    static void fill(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            LargeMetadata metadata = new LargeMetadata(statement);
            if (!metadata.value("SELECT COUNT(*) FROM audit_event WHERE action = 'benchmark.fill'", 1)
                    .equals("0")) {
                return;
            }
            if (!metadata.value("SELECT COUNT(*) FROM data_source", 1).equals("0")) {
                throw new IllegalStateException("This installation has data already. Name an empty folder");
            }
            metadata.addCatalog();
            metadata.addHistory();
            metadata.addSummaries();
        }
    }

    private void addCatalog() throws SQLException {
        run("SET foreign_key_checks = 0, time_zone = '+00:00', @first = CAST(UTC_DATE() AS DATETIME) - INTERVAL " + DAYS
                + " DAY");
        run("CREATE TEMPORARY TABLE number (n INT PRIMARY KEY)");
        run("""
                INSERT INTO number WITH RECURSIVE r (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM r WHERE n < 499)
                SELECT 1 + a.n * 500 + b.n AS n FROM r a, r b WHERE a.n * 500 + b.n < %d ORDER BY 1""".formatted(CHECKS));
        run("""
                INSERT INTO data_source (id, name, type, engine, host, port, user_name, sealed_password, tls, ca_cert,
                  max_concurrency, query_timeout_seconds, catalog_name, db_name, include_db_list, exclude_db_list,
                  is_active, schedule_interval, collect_samples, last_scan_error, revision, created_at, updated_at)
                SELECT n, CONCAT('source_', n), 'RDS', 'MYSQL', 'db.invalid', 3306, 'reader', '', 'PREFERRED', '',
                  4, 600, '', '', '[]', '[]', FALSE, '@daily', TRUE, '', 1, @first, @first
                FROM number WHERE n <= %d""".formatted(SOURCES));
        run("""
                INSERT INTO dataset (id, data_source_id, dataset_name, db_name, table_name, is_view, is_missing,
                  column_list, masked_columns, schedule_interval, time_zone, is_active, next_interval_start,
                  next_run_at, revision)
                SELECT n, 1 + MOD(n, %1$d), CONCAT('source_', 1 + MOD(n, %1$d), '.db_', MOD(n, 7), '.table_', n),
                  CONCAT('db_', MOD(n, 7)), CONCAT('table_', n), FALSE, FALSE, '%3$s', '[]', '@daily', 'UTC', TRUE,
                  '2999-01-01', '2999-01-02', 1
                FROM number WHERE n <= %2$d""".formatted(SOURCES, DATASETS, columns()));
        run("""
                INSERT INTO dataset_check (id, dataset_id, check_name, check_yml, weight, owner, alert_list, dimension,
                  is_dimension_derived, other_source_names, revision, updated_at)
                SELECT n, (n + 4) DIV 5, CONCAT('column_', 1 + MOD(n, 20), ' is present'),
                  CONCAT('missing_count(column_', 1 + MOD(n, 20), ') = 0'), 1 + MOD(CRC32(n), 10),
                  CONCAT('team_', MOD((n + 4) DIV 5, %d)), '["data-oncall@example.com"]',
                  ELT(1 + MOD(n, 4), 'COMPLETENESS', 'ACCURACY', 'CONSISTENCY', 'TIMELINESS'), FALSE, '[]', 1, @first
                FROM number""".formatted(OWNERS));
        run("""
                INSERT INTO check_revision (check_id, revision, check_name, check_yml, weight, owner, alert_list,
                  dimension, other_source_names, author, created_at)
                SELECT id, 1, check_name, check_yml, weight, owner, alert_list, dimension, '[]', 'admin', @first
                FROM dataset_check""");
    }

    private void addHistory() throws SQLException {
        addDaily("run", """
                INSERT INTO run (id, dataset_id, execution_date, interval_end, generation, trigger_kind, created_at)
                SELECT @day * %d + n, n, @date, @end, 1, 'SCHEDULE', @end FROM number WHERE n <= %1$d""".formatted(DATASETS));
        // 94 in 100 pass, 2 warn, 3 fail and 1 is an error.
        String checksOfTheDay = """
                (SELECT c.*, @day * %d + id AS row_id, @day * %d + dataset_id AS run_id,
                  MOD(CRC32(CONCAT(id, '/', @day)), 100) AS luck FROM dataset_check c) c""".formatted(CHECKS, DATASETS);
        addDaily("task", """
                INSERT INTO task (id, run_id, dataset_id, check_id, check_revision, execution_date, weight, owner,
                  state, retry_number, start_date, end_date, error, worker_name)
                SELECT row_id, run_id, dataset_id, id, 1, @date, weight, owner, IF(luck = 99, 'FAILED', 'SUCCESS'), 0,
                  @end, @end, IF(luck = 99, 'The query timed out', ''), 'worker-1' FROM\s""" + checksOfTheDay);
        addDaily("result", """
                INSERT INTO result (id, task_id, run_id, dataset_id, check_id, execution_date, segment, is_current,
                  weight, dimension, owner, check_attribute, alert_list, result_value, unit, state, reason, alert_tag,
                  awaits_monitor, created_at)
                SELECT row_id, row_id, run_id, dataset_id, id, @date, '', TRUE, weight, dimension, owner, '= 0',
                  alert_list, IF(luck = 99, NULL, GREATEST(luck, 93) - 93), 'UNIT_UNSPECIFIED',
                  ELT(1 + INTERVAL(luck, 94, 96, 99), 'PASS', 'WARN', 'FAIL', 'ERROR'),
                  IF(luck = 99, 'The query timed out', ''), IF(luck < 94, 'NONE', 'SENT'), FALSE, @end FROM\s""" + checksOfTheDay);
    }

    private void addSummaries() throws SQLException {
        int beforeLastDay = RESULTS - CHECKS;
        run("""
                INSERT INTO check_status (check_id, dataset_id, result_id, state, result_value, unit, execution_date, run_at)
                SELECT check_id, dataset_id, id, state, result_value, unit, execution_date, created_at
                FROM result WHERE id > %d""".formatted(beforeLastDay));
        run("""
                INSERT INTO run_statement (id, run_id, sql_text)
                SELECT id, id, CONCAT('SELECT ', REPEAT('COUNT(CASE WHEN `column_1` IS NULL THEN 1 END), ', 5), '1')
                FROM run WHERE id > %d""".formatted(DATASETS * (DAYS - 1)));
        run("""
                INSERT INTO result_detail (result_id, statement_id, detail)
                SELECT id, run_id, '' FROM result WHERE id > %d""".formatted(beforeLastDay));
        run("""
                INSERT INTO daily_score (day, dimension, shard, passed_weight, total_weight)
                SELECT DATE(execution_date), dimension, MOD(dataset_id, 16), SUM(IF(state = 'PASS', weight, 0)), SUM(weight)
                FROM result GROUP BY 1, 2, 3""");
        run("""
                INSERT INTO incident (dataset_id, check_id, state, last_result_id, opened_at, resolved_at)
                SELECT dataset_id, check_id, IF(id > %1$d, 'OPEN', 'RESOLVED'), id, created_at,
                  IF(id > %1$d, NULL, created_at + INTERVAL 1 DAY)
                FROM result IGNORE INDEX (state) WHERE state = 'FAIL' ORDER BY id""".formatted(beforeLastDay));
        value("ANALYZE TABLE dataset, dataset_check, check_revision, check_status, run, task, result, incident", 1);
        run("""
                INSERT INTO audit_event (actor, action, target, detail, created_at)
                SELECT 'admin', IF(id = %d, 'benchmark.fill', 'check.create'), check_name, '', @first
                FROM dataset_check ORDER BY id""".formatted(CHECKS));
    }

    // Building indexes afterwards is many times faster. They are put back exactly as the migrations declared them.
    private void addDaily(String table, String insert) throws SQLException {
        List<String> keys = value("SHOW CREATE TABLE " + table, 2)
                .lines()
                .map(line -> line.strip().replaceAll(",$", ""))
                .filter(line -> line.matches("(UNIQUE KEY|KEY|CONSTRAINT) .*"))
                .toList();
        run(keys.stream()
                .map(key -> key.replaceAll("^CONSTRAINT (`\\w+`).*", "DROP FOREIGN KEY $1")
                        .replaceAll("^(?:UNIQUE )?KEY (`\\w+`).*", "DROP KEY $1"))
                .collect(Collectors.joining(", ", "ALTER TABLE " + table + " ", "")));
        System.err.println("Filling " + table);
        for (int day = 0; day < DAYS; day++) {
            run("SET @day = %d, @date = @first + INTERVAL %1$d DAY, @end = @first + INTERVAL %d DAY"
                    .formatted(day, day + 1));
            run(insert);
        }
        System.err.println("Indexing " + table);
        run(keys.stream().collect(Collectors.joining(", ADD ", "ALTER TABLE " + table + " ADD ", "")));
    }

    private static String columns() {
        return IntStream.rangeClosed(1, 20)
                .mapToObj(number ->
                        "{\"name\":\"column_" + number + "\",\"type\":\"varchar(255)\",\"kind\":1,\"nullable\":true}")
                .collect(Collectors.joining(",", "[", "]"));
    }

    private void run(String sql) throws SQLException {
        statement.execute(sql);
    }

    private String value(String query, int column) throws SQLException {
        try (ResultSet rows = statement.executeQuery(query)) {
            rows.next();
            return rows.getString(column);
        }
    }
}
