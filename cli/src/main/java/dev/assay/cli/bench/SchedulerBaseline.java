package dev.assay.cli.bench;

import static java.util.Objects.requireNonNull;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.event.AbstractSchedulerListener;
import com.github.kagkarlsson.scheduler.jdbc.MySQL8JdbcCustomization;
import com.github.kagkarlsson.scheduler.task.ExecutionComplete;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.assay.cli.CommandFailure;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** db-scheduler with one-time tasks that do nothing. It deletes a task that is done, and stores no result. */
final class SchedulerBaseline {
    private static final List<Tuning> TUNINGS = List.of(
            new Tuning(8, 4, 40),
            new Tuning(20, 1, 4),
            new Tuning(20, 4, 20),
            new Tuning(50, 4, 20),
            new Tuning(100, 1, 4),
            new Tuning(100, 4, 20));

    private final BenchDatabase database;
    private final BenchCatalog catalog;
    private Tuning best = TUNINGS.get(0);

    /** The table is the one that its authors give for MySQL, less the index for priorities, which are not used. */
    SchedulerBaseline(BenchDatabase database, BenchCatalog catalog) throws SQLException {
        this.database = database;
        this.catalog = catalog;
        catalog.execute("""
                CREATE TABLE scheduled_tasks (
                  task_name VARCHAR(100) NOT NULL, task_instance VARCHAR(100) NOT NULL, task_data BLOB,
                  execution_time DATETIME(6) NOT NULL, picked BOOLEAN NOT NULL, picked_by VARCHAR(50),
                  last_success DATETIME(6), last_failure DATETIME(6), consecutive_failures INT,
                  last_heartbeat DATETIME(6), version BIGINT NOT NULL, priority SMALLINT,
                  PRIMARY KEY (task_name, task_instance), KEY (execution_time), KEY (last_heartbeat))
                DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin""");
    }

    /** Warms it up, then tries each setting and keeps the fastest. */
    void tune(Meter meter, PrintWriter progress) throws SQLException, InterruptedException {
        round(meter);
        double fastest = 0;
        for (Tuning tuning : TUNINGS) {
            double rate = round(meter, tuning).tasksPerSecond();
            progress.printf(Locale.ROOT, "db-scheduler with %s: %,.0f tasks/s%n", tuning.describe(), rate);
            if (rate > fastest) {
                fastest = rate;
                best = tuning;
            }
        }
    }

    String settings() {
        return best.describe();
    }

    Meter.Round round(Meter meter) throws SQLException, InterruptedException {
        return round(meter, best);
    }

    private Meter.Round round(Meter meter, Tuning tuning) throws SQLException, InterruptedException {
        int tasks = catalog.datasets();
        catalog.execute("""
                INSERT INTO scheduled_tasks (task_name, task_instance, execution_time, picked, version)
                SELECT 'check', LPAD(n, 6, '0'), UTC_DATE() - INTERVAL 1 DAY + INTERVAL n MICROSECOND, FALSE, 1
                FROM bench_number WHERE n < %d""".formatted(tasks));
        catalog.execute("ANALYZE TABLE scheduled_tasks");
        try (HikariDataSource pool = pool(tuning.threads() + 2)) {
            Waiting.until(
                    "db-scheduler's pool to fill",
                    Duration.ofMillis(20),
                    () -> pool.getHikariPoolMXBean().getIdleConnections() == pool.getMaximumPoolSize());
            Latencies latencies = new Latencies();
            Scheduler scheduler = scheduler(pool, tuning, latencies);
            try {
                Meter.Round round = meter.time(tasks, () -> {
                    scheduler.start();
                    Waiting.until(
                            "db-scheduler's tasks to end", Duration.ofMillis(5), () -> latencies.count() >= tasks);
                    return latencies;
                });
                if (catalog.number("SELECT COUNT(*) FROM scheduled_tasks") != 0) {
                    throw new CommandFailure("db-scheduler left tasks undone");
                }
                return round.withConnections(pool.getMaximumPoolSize());
            } finally {
                scheduler.stop();
            }
        }
    }

    private static Scheduler scheduler(HikariDataSource pool, Tuning tuning, Latencies latencies) {
        ThreadLocal<Long> startedAt = new ThreadLocal<>();
        return Scheduler.create(
                        pool, Tasks.oneTime("check").execute((instance, context) -> startedAt.set(System.nanoTime())))
                .threads(tuning.threads())
                .pollUsingLockAndFetch(tuning.refillAt(), tuning.fillTo())
                .pollingInterval(Duration.ofMillis(50))
                // Its own dialect for MariaDB refuses lock-and-fetch, the faster way. MySQL's SQL works on both.
                .jdbcCustomization(new MySQL8JdbcCustomization(true))
                .addSchedulerListener(new AbstractSchedulerListener() {
                    @Override
                    public void onExecutionComplete(ExecutionComplete done) {
                        latencies.addSince(requireNonNull(startedAt.get()));
                    }
                })
                .build();
    }

    private HikariDataSource pool(int size) {
        HikariConfig config = new HikariConfig();
        config.setJdbcUrl(database.url() + "&useServerPrepStmts=true&cachePrepStmts=true");
        config.setUsername(database.settings().user());
        config.setPassword(database.settings().password());
        config.setMaximumPoolSize(size);
        config.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
        return new HikariDataSource(config);
    }

    /** The two limits are in tasks for each thread. */
    private record Tuning(int threads, int refillAt, int fillTo) {
        String describe() {
            return "%d threads and lock-and-fetch(%d, %d)".formatted(threads, refillAt, fillTo);
        }
    }
}
