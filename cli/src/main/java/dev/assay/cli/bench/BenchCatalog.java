package dev.assay.cli.bench;

import dev.assay.cli.CommandFailure;
import dev.assay.v1.CreateDataSourceRequest;
import dev.assay.v1.DataSource;
import dev.assay.v1.DataSourceServiceGrpc;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The benchmark's sources, datasets and checks. The master's own scheduler queues their runs. */
final class BenchCatalog {
    static final int SOURCES = 20;

    private final Connection connection;
    private final int datasets;
    private final Set<Integer> groups = new HashSet<>();
    private int firings;
    private long expectedTasks;

    BenchCatalog(Connection connection, BenchMaster master, int datasets) throws SQLException {
        this.connection = connection;
        this.datasets = datasets;
        for (int number = 0; number < SOURCES; number++) {
            CreateDataSourceRequest request = CreateDataSourceRequest.newBuilder()
                    .setDataSource(DataSource.newBuilder()
                            .setName("source_" + number)
                            .setEngine(DataSource.Engine.MYSQL)
                            .setHost("db.invalid")
                            .setUser("reader")
                            .setPassword("never used")
                            .setMaxConcurrency(1000)
                            .setIsActive(false))
                    .build();
            master.api().call(DataSourceServiceGrpc::newBlockingStub, stub -> stub.createDataSource(request));
        }
        // Switched on behind the API's back, so that no scan is queued.
        execute("UPDATE data_source SET is_active = TRUE");
        execute("CREATE TABLE bench_number (n INT PRIMARY KEY)");
        execute("""
                INSERT INTO bench_number WITH RECURSIVE r (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM r WHERE n < 399)
                SELECT a.n * 400 + b.n AS n FROM r a, r b WHERE a.n * 400 + b.n < %d ORDER BY 1""".formatted(Math.max(datasets, OldResults.MAX_DAYS)));
    }

    static String datasetName(int checks, int number) {
        return "source_%d.checks_%d.table_%d".formatted(number % SOURCES, checks, number);
    }

    int datasets() {
        return datasets;
    }

    /** Makes sure that there are datasets with this many checks each. */
    void addGroup(int checks) throws SQLException {
        if (!groups.add(checks)) {
            return;
        }
        execute("""
                INSERT INTO dataset (data_source_id, dataset_name, db_name, table_name, is_view, is_missing, column_list,
                  masked_columns, schedule_interval, time_zone, is_active, revision)
                SELECT s.id, CONCAT(s.name, '.checks_%1$d.table_', n), 'checks_%1$d', CONCAT('table_', n), FALSE, FALSE,
                  '%2$s', '[]', '@daily', 'UTC', TRUE, 1
                FROM bench_number STRAIGHT_JOIN data_source s ON s.name = CONCAT('source_', MOD(n, %3$d))
                WHERE n < %4$d ORDER BY n""".formatted(checks, columns(), SOURCES, datasets));
        execute("""
                INSERT INTO dataset_check (dataset_id, check_name, check_yml, weight, owner, alert_list, dimension,
                  is_dimension_derived, other_source_names, revision, updated_at)
                SELECT d.id, CONCAT('column_', n, ' is present'), CONCAT('missing_count(column_', n, ') = 0'), 1,
                  'data-platform', '[]', 'COMPLETENESS', TRUE, '[]', 1, UTC_TIMESTAMP()
                FROM dataset d JOIN bench_number ON n < %1$d WHERE d.db_name = 'checks_%1$d' ORDER BY d.id, n""".formatted(checks));
        execute("""
                INSERT INTO check_revision (check_id, revision, check_name, check_yml, weight, owner, alert_list,
                  dimension, other_source_names, author, created_at)
                SELECT c.id, 1, check_name, check_yml, weight, owner, alert_list, dimension, '[]', 'admin', updated_at
                FROM dataset d JOIN dataset_check c ON c.dataset_id = d.id WHERE d.db_name = 'checks_%d' ORDER BY c.id""".formatted(checks));
    }

    /** Makes one daily run of each of the group's datasets fall due. Each call's date is a minute after the last's. */
    void makeDue(int checks) throws SQLException {
        addGroup(checks);
        // Half a day ago, so that the schedule does not fire again by itself.
        LocalDateTime firing = LocalDateTime.now(ZoneOffset.UTC)
                .truncatedTo(ChronoUnit.HOURS)
                .minusHours(12)
                .plusMinutes(firings++);
        execute("""
                UPDATE dataset SET schedule_interval = '%d %d * * *', next_interval_start = '%s', next_run_at = '%s'
                WHERE db_name = 'checks_%d'""".formatted(firing.getMinute(), firing.getHour(), firing.minusDays(1), firing, checks));
        expectTasks((long) datasets * checks);
    }

    void awaitQueued() throws SQLException, InterruptedException {
        Waiting.until(
                "the runs to be queued",
                Duration.ofMillis(100),
                () -> number("SELECT EXISTS (SELECT 1 FROM dataset WHERE next_run_at <= UTC_TIMESTAMP())") == 0);
    }

    void expectTasks(long more) {
        expectedTasks += more;
    }

    /** Returns the number of tasks, if each has succeeded with exactly one result. Loaded history is left out. */
    long verify() throws SQLException {
        long done = number("""
                SELECT COUNT(*) FROM (
                  SELECT t.id FROM task t JOIN result r ON r.run_id = t.run_id AND r.task_id = t.id
                  JOIN result_detail d ON d.result_id = r.id
                  WHERE t.id > 0 AND t.state = 'SUCCESS' AND r.state = 'PASS' GROUP BY t.id HAVING COUNT(*) = 1) done""");
        long jobs = number("SELECT COUNT(*) FROM job");
        if (done != expectedTasks || jobs != 0) {
            throw new CommandFailure("%d of %d tasks have exactly one result, and %d jobs are left"
                    .formatted(done, expectedTasks, jobs));
        }
        return done;
    }

    void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    long number(String query) throws SQLException {
        return Long.parseLong(text(query));
    }

    String text(String query) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            rows.next();
            return rows.getString(1);
        }
    }

    private static String columns() {
        return IntStream.range(0, 20)
                .mapToObj(number ->
                        "{\"name\":\"column_" + number + "\",\"type\":\"varchar(255)\",\"kind\":1,\"nullable\":true}")
                .collect(Collectors.joining(",", "[", "]"));
    }
}
