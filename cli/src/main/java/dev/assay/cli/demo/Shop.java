package dev.assay.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.Objects;

/** The demo's database, and the account that may only read it. */
public final class Shop {
    /** How many days of orders there are, the last being yesterday. */
    public static final int DAYS = 30;

    /** How many days of sales there are, which is enough for an anomaly check to learn the week. */
    static final int SALES_DAYS = 49;

    private Shop() {}

    /** Replaces whatever an interrupted start left of the shop. */
    public static void create(Connection administrator, String readerPassword, LocalDate today) throws SQLException {
        try (Statement statement = administrator.createStatement()) {
            statement.execute("DROP DATABASE IF EXISTS shop");
            statement.execute("CREATE DATABASE shop CHARACTER SET utf8mb4");
            statement.execute("USE shop");
            fill(statement, today);
            statement.execute("DROP USER IF EXISTS 'shop_reader'@'127.0.0.1'");
            statement.execute("CREATE USER 'shop_reader'@'127.0.0.1' IDENTIFIED BY '" + readerPassword + "'");
            statement.execute("GRANT SELECT ON shop.* TO 'shop_reader'@'127.0.0.1'");
        }
    }

    static void fill(Statement statement, LocalDate today) throws SQLException {
        execute(statement, "shop.sql", today);
        execute(statement, "partitioned.sql", today);
    }

    /** Adds rows to a day that has been checked by now. */
    static void deliverLateRows(Connection administrator, LocalDate today) throws SQLException {
        try (Statement statement = administrator.createStatement()) {
            statement.execute("USE shop");
            execute(statement, "late.sql", today);
        }
    }

    static void execute(Statement statement, String script, LocalDate today) throws SQLException {
        statement.execute("SET @today = '" + today + "', @days = " + DAYS + ", @sales_days = " + SALES_DAYS);
        for (String sql : resource(script).split(";\n")) {
            statement.execute(sql);
        }
    }

    static String resource(String name) {
        try (InputStream content = Objects.requireNonNull(Shop.class.getResourceAsStream(name))) {
            return new String(content.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
