package dev.assay.cli.dbt;

import dev.assay.engine.check.Identifier;
import dev.assay.engine.guard.SqlSyntax;
import dev.assay.v1.Column;
import dev.assay.v1.DataSource;
import dev.assay.v1.Dataset;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** A dataset that holds one of dbt's relations, and how SQL and SodaCL spell its names. */
record Table(DataSource source, Dataset dataset) {
    private static final Pattern BARE = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*");
    private static final Pattern PLAIN = Pattern.compile("[a-z_][a-z0-9_]*");

    static String sodaCl(String name) {
        return PLAIN.matcher(name).matches() ? name : Identifier.exact(name).text();
    }

    String sodaCl() {
        return sodaCl(dataset.getDbName()) + "." + sodaCl(dataset.getTableName());
    }

    String sql() {
        return quoted(dataset.getDbName()) + "." + quoted(dataset.getTableName());
    }

    SqlSyntax syntax() {
        return switch (source.getEngine()) {
            case POSTGRES -> SqlSyntax.POSTGRES;
            case TRINO -> SqlSyntax.TRINO;
            case STARROCKS, DORIS -> SqlSyntax.DORIS;
            case MYSQL, ENGINE_UNSPECIFIED, UNRECOGNIZED -> SqlSyntax.MYSQL;
        };
    }

    boolean isLikeMySql() {
        return syntax() == SqlSyntax.MYSQL || syntax() == SqlSyntax.DORIS;
    }

    /** The column that the server would take this SQL for. Empty for an expression. */
    Optional<Column> column(String sql) {
        String inner = sql.length() > 2 ? sql.substring(1, sql.length() - 1) : "";
        boolean isQuoted = quoted(inner).equals(sql);
        if (!isQuoted && !BARE.matcher(sql).matches()) {
            return Optional.empty();
        }
        String name = isQuoted ? inner : sql.toLowerCase(Locale.ROOT);
        return dataset.getColumnsList().stream()
                .filter(column -> syntax() == SqlSyntax.POSTGRES
                        ? column.getName().equals(name)
                        : column.getName().equalsIgnoreCase(name))
                .findFirst();
    }

    private String quoted(String name) {
        String quote = isLikeMySql() ? "`" : "\"";
        return quote + name.replace(quote, quote + quote) + quote;
    }
}
