package dev.assay.cli.backup;

import dev.assay.cli.CommandFailure;
import java.io.IOException;
import java.io.Writer;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes a database as of one moment, while the services go on using it. */
final class Dump {
    private static final int STATEMENT_LENGTH = 500_000;
    private static final int ROWS_PER_FETCH = 200;
    private static final Set<Integer> BINARY = Set.of(Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB);

    private final Connection connection;
    private final Writer out;
    private long rows;

    private Dump(Connection connection, Writer out) {
        this.connection = connection;
        this.out = out;
    }

    /** Returns the number of rows. */
    static long write(Connection connection, Writer out) throws SQLException, IOException {
        return new Dump(connection, out).writeAll();
    }

    static List<String> tables(Connection connection) throws SQLException {
        List<String> names = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet found = statement.executeQuery("SHOW FULL TABLES WHERE Table_type = 'BASE TABLE'")) {
            while (found.next()) {
                names.add(found.getString(1));
            }
        }
        return names;
    }

    static String quote(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    private long writeAll() throws SQLException, IOException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(
                    "SET sql_mode = '', time_zone = '+00:00', sql_quote_show_create = 1, net_write_timeout = 600");
            statement.execute("SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ");
            statement.execute("START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY");
        }
        List<String> tables = tables(connection);
        if (!tables.contains("flyway_schema_history") || !tables.contains("dataset_check")) {
            throw new CommandFailure("the database " + connection.getCatalog() + " is not one of Assay's");
        }
        out.write(BackupFile.FIRST_LINE + "\n" + String.join("\n", BackupFile.SETTINGS) + "\n");
        for (String table : tables) {
            out.write(definition(table) + ";\n");
            writeRows(table);
        }
        out.write(BackupFile.LAST_LINE.formatted(tables.size(), rows) + "\n");
        return rows;
    }

    private String definition(String table) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet found = statement.executeQuery("SHOW CREATE TABLE " + quote(table))) {
            found.next();
            return found.getString(2)
                    .replaceAll("\\s*\\n\\s*", " ")
                    // Flyway's table has the server's default collation, which the other kind of server lacks.
                    .replaceAll("utf8mb4_(0900|uca1400)_ai_ci", "utf8mb4_general_ci")
                    // MySQL takes a text's default only in brackets.
                    .replaceAll("((?:text|blob)(?: NOT NULL)? DEFAULT )('[^']*')", "$1($2)");
        }
    }

    private void writeRows(String table) throws SQLException, IOException {
        Map<String, String> columns = storedColumns(table);
        try (Statement statement = connection.createStatement()) {
            statement.setFetchSize(ROWS_PER_FETCH);
            try (ResultSet found =
                    statement.executeQuery("SELECT " + String.join(", ", columns.values()) + " FROM " + quote(table))) {
                String head = "INSERT INTO " + quote(table) + " (" + String.join(", ", columns.keySet()) + ") VALUES ";
                StringBuilder values = new StringBuilder();
                while (found.next()) {
                    rows++;
                    appendRow(values.append(values.isEmpty() ? "" : ","), found);
                    if (values.length() > STATEMENT_LENGTH) {
                        out.append(head).append(values).append(";\n");
                        values.setLength(0);
                    }
                }
                if (!values.isEmpty()) {
                    out.append(head).append(values).append(";\n");
                }
            }
        }
    }

    /** Each column's name, and the expression that reads it. */
    private Map<String, String> storedColumns(String table) throws SQLException {
        Map<String, String> columns = new LinkedHashMap<>();
        try (Statement statement = connection.createStatement();
                ResultSet found = statement.executeQuery("SHOW COLUMNS FROM " + quote(table))) {
            while (found.next()) {
                if (!found.getString("Extra").matches(".*(VIRTUAL|STORED) GENERATED.*")) {
                    String name = quote(found.getString("Field"));
                    // The driver would move a time that this machine's daylight saving skips.
                    columns.put(
                            name,
                            found.getString("Type").matches("(date|time).*") ? "CAST(" + name + " AS CHAR)" : name);
                }
            }
        }
        return columns;
    }

    private static void appendRow(StringBuilder sql, ResultSet row) throws SQLException {
        ResultSetMetaData columns = row.getMetaData();
        for (int column = 1; column <= columns.getColumnCount(); column++) {
            sql.append(column == 1 ? '(' : ',');
            if (BINARY.contains(columns.getColumnType(column))) {
                byte[] bytes = row.getBytes(column);
                sql.append(bytes == null ? "NULL" : "x'" + HexFormat.of().formatHex(bytes) + "'");
            } else {
                appendText(sql, row.getString(column));
            }
        }
        sql.append(')');
    }

    private static void appendText(StringBuilder sql, @Nullable String text) {
        if (text == null) {
            sql.append("NULL");
            return;
        }
        sql.append('\'');
        for (int index = 0; index < text.length(); index++) {
            char next = text.charAt(index);
            switch (next) {
                case '\'', '\\' -> sql.append('\\').append(next);
                case '\n' -> sql.append("\\n");
                case '\r' -> sql.append("\\r");
                case '\0' -> sql.append("\\0");
                default -> sql.append(next);
            }
        }
        sql.append('\'');
    }
}
