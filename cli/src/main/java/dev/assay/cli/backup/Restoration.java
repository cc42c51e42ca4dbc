package dev.assay.cli.backup;

import dev.assay.cli.CommandFailure;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.atomic.AtomicLong;

/** Loads a backup into a database. */
final class Restoration {
    private Restoration() {}

    /** Returns the number of rows. A failure leaves the database empty, never half loaded. */
    static long load(Path file, Connection connection, boolean replace) throws SQLException {
        if (!replace && !Dump.tables(connection).isEmpty()) {
            throw new CommandFailure("the database " + connection.getCatalog()
                    + " is not empty. Restore into a new one, or add --replace to delete all that it holds");
        }
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.execute("SET time_zone = '+00:00'");
            for (String setting : BackupFile.SETTINGS) {
                statement.execute(setting);
            }
            dropTables(connection);
            try {
                AtomicLong loaded = new AtomicLong();
                long expected = BackupFile.read(file, sql -> loaded.addAndGet(statement.executeUpdate(sql)));
                if (loaded.get() != expected) {
                    throw new CommandFailure(file + " should hold " + expected + " rows, but holds " + loaded);
                }
                return expected;
            } catch (SQLException | CommandFailure e) {
                if (!connection.isClosed()) {
                    dropTables(connection);
                }
                throw e;
            }
        }
    }

    private static void dropTables(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String table : Dump.tables(connection)) {
                statement.execute("DROP TABLE " + Dump.quote(table));
            }
        }
    }
}
