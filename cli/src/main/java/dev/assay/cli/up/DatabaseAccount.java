package dev.assay.cli.up;

import dev.assay.cli.CommandFailure;
import dev.assay.runtime.tls.DatabaseTls;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A login to a MySQL or MariaDB database. */
record DatabaseAccount(String host, int port, String database, String user, String password, DatabaseTls tls) {
    private static final Pattern URL =
            Pattern.compile("(?:mysql|mariadb)://([\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(\\d{1,5}))?/([\\w$-]+)");

    DatabaseAccount(String host, int port, String database, String user, String password) {
        this(host, port, database, user, password, DatabaseTls.disabled());
    }

    /** The outside metadata database, if the environment selects one. */
    static Optional<DatabaseAccount> outside(Map<String, String> environment) {
        String url = environment.getOrDefault("ASSAY_DB_URL", "").strip();
        if (url.isEmpty()) {
            return Optional.empty();
        }
        Matcher parts = URL.matcher(url.replaceFirst("^jdbc:", ""));
        if (!parts.matches()) {
            // The value is not shown, since a wrong one often holds a password.
            throw new CommandFailure("ASSAY_DB_URL must look like mysql://HOST:PORT/DATABASE,"
                    + " with the account in ASSAY_DB_USER and ASSAY_DB_PASSWORD");
        }
        String user = environment.getOrDefault("ASSAY_DB_USER", "");
        if (user.isEmpty()) {
            throw new CommandFailure("ASSAY_DB_URL is set, but ASSAY_DB_USER is not");
        }
        return Optional.of(new DatabaseAccount(
                parts.group(1),
                parts.group(2) == null ? 3306 : Integer.parseInt(parts.group(2)),
                parts.group(3),
                user,
                environment.getOrDefault("ASSAY_DB_PASSWORD", ""),
                tls(environment)));
    }

    private static DatabaseTls tls(Map<String, String> environment) {
        try {
            return DatabaseTls.of(name -> environment.getOrDefault(name, ""));
        } catch (IllegalArgumentException e) {
            throw new CommandFailure(String.valueOf(e.getMessage()), e);
        }
    }

    String url() {
        return "mysql://" + host + ":" + port + "/" + database;
    }

    Connection connect() throws SQLException {
        Properties properties = new Properties();
        properties.setProperty("user", user);
        properties.setProperty("password", password);
        properties.setProperty("connectTimeout", "10000");
        properties.setProperty("allowPublicKeyRetrieval", "true");
        properties.setProperty("allowLocalInfile", "false");
        return new org.mariadb.jdbc.Driver()
                .connect(
                        "jdbc:mariadb://" + host + ":" + port + "/" + database + "?" + tls.jdbcParameters(),
                        properties);
    }

    /** Fails now, and in plain words, where a service would fail later with a stack trace. */
    void requireUsable() {
        try {
            connect().close();
        } catch (SQLException e) {
            String variables = switch (e.getErrorCode()) {
                case 1045, 1698 -> "ASSAY_DB_USER or ASSAY_DB_PASSWORD";
                case 3159 -> "ASSAY_DB_TLS";
                default ->
                    tls.mode() == DatabaseTls.Mode.DISABLED
                            ? "ASSAY_DB_URL"
                            : "ASSAY_DB_URL, ASSAY_DB_TLS or ASSAY_DB_CA";
            };
            throw new CommandFailure(variables + ": cannot use " + url() + ": " + e.getMessage(), e);
        }
    }

    @Override
    public String toString() {
        return user + " at " + url();
    }
}
