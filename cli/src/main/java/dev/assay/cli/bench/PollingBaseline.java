package dev.assay.cli.bench;

import dev.assay.cli.CommandFailure;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** The usual design: each worker has a connection, takes one task with {@code SKIP LOCKED}, and stores its result. */
final class PollingBaseline {
    // It is slow, and more would only make the benchmark longer.
    private static final int MAX_TASKS = 2000;

    private final BenchDatabase database;
    private final BenchCatalog catalog;
    private final int workers;

    PollingBaseline(BenchDatabase database, BenchCatalog catalog, int workers) throws SQLException {
        this.database = database;
        this.catalog = catalog;
        this.workers = workers;
        catalog.execute("""
                CREATE TABLE polled_task (
                  id INT PRIMARY KEY, state VARCHAR(16) NOT NULL, result_value DOUBLE, KEY (state, id))""");
    }

    Meter.Round round(Meter meter) throws SQLException, InterruptedException {
        int tasks = Math.min(MAX_TASKS, catalog.datasets());
        catalog.execute("TRUNCATE TABLE polled_task");
        catalog.execute("INSERT INTO polled_task SELECT n, 'QUEUED', NULL FROM bench_number WHERE n < " + tasks);
        List<Connection> connections = new ArrayList<>();
        ExecutorService threads = Executors.newFixedThreadPool(workers);
        try {
            Latencies latencies = new Latencies();
            List<Callable<Latencies>> polling = new ArrayList<>();
            for (int worker = 0; worker < workers; worker++) {
                Connection connection = database.connect();
                connections.add(connection);
                connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
                connection.setAutoCommit(false);
                polling.add(() -> poll(connection, latencies));
            }
            Meter.Round round = meter.time(tasks, () -> {
                for (Future<Latencies> worker : threads.invokeAll(polling)) {
                    try {
                        worker.get();
                    } catch (ExecutionException e) {
                        throw new CommandFailure("a polling worker failed: " + e.getCause(), e);
                    }
                }
                return latencies;
            });
            if (catalog.number("SELECT COUNT(result_value) FROM polled_task") != tasks) {
                throw new CommandFailure("the polling workers left tasks without a result");
            }
            return round.withConnections(workers);
        } finally {
            threads.shutdownNow();
            for (Connection connection : connections) {
                connection.close();
            }
        }
    }

    private static Latencies poll(Connection connection, Latencies latencies) throws SQLException {
        try (PreparedStatement next = connection.prepareStatement(
                        "SELECT id FROM polled_task WHERE state = 'QUEUED' ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED");
                PreparedStatement take =
                        connection.prepareStatement("UPDATE polled_task SET state = 'RUNNING' WHERE id = ?");
                PreparedStatement end = connection.prepareStatement(
                        "UPDATE polled_task SET state = 'SUCCESS', result_value = 0 WHERE id = ?")) {
            while (true) {
                int id;
                try (ResultSet found = next.executeQuery()) {
                    if (!found.next()) {
                        connection.commit();
                        return latencies;
                    }
                    id = found.getInt(1);
                }
                take.setInt(1, id);
                take.executeUpdate();
                connection.commit();
                long taken = System.nanoTime();
                end.setInt(1, id);
                end.executeUpdate();
                connection.commit();
                latencies.addSince(taken);
            }
        }
    }
}
