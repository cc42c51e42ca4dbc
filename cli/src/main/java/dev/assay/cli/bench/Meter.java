package dev.assay.cli.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** Measures one round at a time: its length, and what it costs the database and the processes. */
final class Meter implements AutoCloseable {
    private static final Duration SAMPLE_EVERY = Duration.ofMillis(200);
    private static final int MAX_LOOKS_TO_SETTLE = 10;

    private final Connection connection;
    private final ProcessHandle master;
    private final Optional<ProcessHandle> database;
    private final ScheduledExecutorService sampler = Executors.newSingleThreadScheduledExecutor();
    private final AtomicLong mostConnections = new AtomicLong();
    private final Future<?> sampling;

    Meter(BenchDatabase server, ProcessHandle master, Optional<ProcessHandle> database) throws SQLException {
        this.connection = server.connect();
        this.master = master;
        this.database = database;
        sampling = sampler.scheduleWithFixedDelay(this::sample, 0, SAMPLE_EVERY.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Times {@code work}, which ends this many tasks. */
    Round time(int tasks, Work work) throws SQLException, InterruptedException {
        settle();
        mostConnections.set(0);
        sample();
        long statements = statements();
        long databaseCpu = cpu(database);
        long otherCpu = otherCpu();
        long start = System.nanoTime();
        Latencies latencies = work.run();
        double seconds = (System.nanoTime() - start) / 1e9;
        sample();
        return new Round(
                tasks / seconds,
                latencies,
                mostConnections.get(),
                (double) (statements() - statements) / tasks,
                database.isEmpty() ? Double.NaN : (cpu(database) - databaseCpu) / 1e3 / tasks,
                (otherCpu() - otherCpu) / 1e3 / tasks);
    }

    /** The most connections to the database since the last round began, the benchmark's own two aside. */
    long mostConnections() {
        return mostConnections.get();
    }

    /** The master's peak resident memory, where the system tells it. */
    String masterMemory() {
        try (Stream<String> lines = Files.lines(Path.of("/proc/" + master.pid() + "/status"))) {
            return lines.filter(line -> line.startsWith("VmHWM"))
                    .map(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024 + " MiB")
                    .findFirst()
                    .orElse("unknown");
        } catch (IOException e) {
            return "unknown";
        }
    }

    @Override
    public void close() throws SQLException {
        sampling.cancel(false);
        sampler.shutdown();
        connection.close();
    }

    // Otherwise one method would pay for the purging and the compiling that another left behind.
    private void settle() throws InterruptedException {
        for (int look = 0; look < MAX_LOOKS_TO_SETTLE; look++) {
            long before = cpu(database) + otherCpu();
            Thread.sleep(SAMPLE_EVERY.toMillis());
            if (cpu(database) + otherCpu() - before < SAMPLE_EVERY.toNanos() / 8) {
                return;
            }
        }
    }

    private void sample() {
        try {
            long open = number("SELECT COUNT(*) - 2 FROM information_schema.processlist WHERE db = DATABASE()", 1);
            mostConnections.accumulateAndGet(open, Math::max);
        } catch (SQLException e) {
            throw new IllegalStateException("Cannot count the connections", e);
        }
    }

    private long statements() throws SQLException {
        return number("SHOW GLOBAL STATUS LIKE 'Questions'", 2);
    }

    private synchronized long number(String query, int column) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            rows.next();
            return rows.getLong(column);
        }
    }

    private long otherCpu() {
        return cpu(Optional.of(master)) + cpu(Optional.of(ProcessHandle.current()));
    }

    private static long cpu(Optional<ProcessHandle> process) {
        return process.flatMap(handle -> handle.info().totalCpuDuration())
                .map(Duration::toNanos)
                .orElse(0L);
    }

    /** The timed part of a round. It returns each job's time from being taken to being stored as done. */
    interface Work {
        Latencies run() throws SQLException, InterruptedException;
    }

    /** One round's figures. The last three are for each task, and the CPU times are in microseconds. */
    record Round(
            double tasksPerSecond,
            Latencies latencies,
            long connections,
            double statements,
            double databaseCpu,
            double otherCpu) {

        static final String HEADING = String.format(
                Locale.ROOT,
                "%-30s %9s %15s %8s %8s %11s %10s %12s %12s",
                "Method",
                "Tasks/s",
                "Range",
                "p50 ms",
                "p99 ms",
                "Connections",
                "SQL/task",
                "DB us/task",
                "Java us/task");

        /** For a baseline, whose count would else include the idle master's. */
        Round withConnections(long own) {
            return new Round(tasksPerSecond, latencies, own, statements, databaseCpu, otherCpu);
        }

        static Round median(List<Round> rounds) {
            return sorted(rounds).get(rounds.size() / 2);
        }

        /** A table's row for the median round. */
        static String row(String method, List<Round> rounds) {
            Round median = median(rounds);
            return String.format(
                    Locale.ROOT,
                    "%-30s %,9.0f %15s %8.1f %8.1f %11d %10.2f %12s %12.0f",
                    method,
                    median.tasksPerSecond,
                    Math.round(sorted(rounds).get(0).tasksPerSecond) + "-"
                            + Math.round(sorted(rounds).get(rounds.size() - 1).tasksPerSecond),
                    median.latencies.percentile(50),
                    median.latencies.percentile(99),
                    median.connections,
                    median.statements,
                    Double.isNaN(median.databaseCpu) ? "-" : Long.toString(Math.round(median.databaseCpu)),
                    median.otherCpu);
        }

        private static List<Round> sorted(List<Round> rounds) {
            return rounds.stream()
                    .sorted(Comparator.comparingDouble(Round::tasksPerSecond))
                    .toList();
        }
    }
}
