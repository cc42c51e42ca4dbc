package dev.assay.engine.dialect;

import dev.assay.engine.check.Format;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Trino, which never converts a text to another type by itself. */
public final class TrinoDialect implements Dialect {
    private static final Map<String, String> TYPE_SYNONYMS = Map.of(
            "character varying", "varchar",
            "text", "varchar",
            "string", "varchar",
            "character", "char",
            "int", "integer",
            "numeric", "decimal",
            "double precision", "double",
            "bool", "boolean",
            "timestamp without time zone", "timestamp",
            "timestamptz", "timestamp with time zone");

    private static final int MAX_DECIMAL_DIGITS = 38;
    private static final int MAX_BIGINT_DIGITS = 18;

    @Override
    public CatalogQueries catalog() {
        return new TrinoCatalogQueries(this);
    }

    @Override
    public String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    @Override
    public String typedLiteral(String text, ColumnKind kind) {
        return switch (kind) {
            case DATE -> "DATE " + literal(text.replaceFirst("[T ].*", ""));
            case TIMESTAMP, INSTANT -> "TIMESTAMP " + literal(text.replaceFirst("(?<=[0-9])T", " "));
            case BOOLEAN -> "CAST(" + literal(text) + " AS boolean)";
            case INTEGER, DECIMAL -> "DECIMAL " + literal(text);
            case FLOAT -> "DOUBLE " + literal(text);
            case BINARY -> "to_utf8(" + literal(text) + ")";
            case TEXT, OTHER -> literal(text);
        };
    }

    @Override
    public String fold(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    @Override
    public boolean ignoresColumnCase() {
        return true;
    }

    @Override
    public ColumnKind kind(String catalogType) {
        return switch (catalogType) {
            case "tinyint", "smallint", "integer", "bigint" -> ColumnKind.INTEGER;
            case "decimal" -> ColumnKind.DECIMAL;
            case "real", "double" -> ColumnKind.FLOAT;
            case "varchar", "char" -> ColumnKind.TEXT;
            case "boolean" -> ColumnKind.BOOLEAN;
            case "date" -> ColumnKind.DATE;
            case "timestamp" -> ColumnKind.TIMESTAMP;
            case "timestamp with time zone" -> ColumnKind.INSTANT;
            case "varbinary" -> ColumnKind.BINARY;
            default -> ColumnKind.OTHER;
        };
    }

    @Override
    public boolean isSameType(String written, String catalogType) {
        String type = written.toLowerCase(Locale.ROOT);
        return TYPE_SYNONYMS.getOrDefault(type, type).equalsIgnoreCase(catalogType);
    }

    @Override
    public int maxSelectItems() {
        // There is no fixed limit, but each statement is compiled to Java methods, whose size has one.
        return 500;
    }

    @Override
    public String countIf(String condition) {
        return "count_if(" + condition + ")";
    }

    @Override
    public String asText(String value) {
        return "CAST(" + value + " AS varchar)";
    }

    @Override
    public String asText(String value, String catalogType) {
        return switch (catalogType) {
            case "varchar" -> value;
            case "char" -> "rtrim(" + asText(value) + ")";
            case "varbinary" -> "from_utf8(" + value + ")";
            case "array", "map", "row", "json" -> "json_format(CAST(" + value + " AS json))";
            // A cast would spell 0.5 as 5.0E-1.
            case "real", "double" -> "(CASE WHEN %1$s IS NOT NULL THEN format('%%s', %1$s) END)".formatted(value);
            default -> asText(value);
        };
    }

    @Override
    public String asDouble(String value) {
        return "CAST(" + value + " AS double)";
    }

    @Override
    public String mean(String value) {
        return "AVG(" + asDouble(value) + ")";
    }

    @Override
    public String prefix(String value, int length) {
        return "substr(" + value + ", 1, " + length + ")";
    }

    @Override
    public String summable(String value, String catalogType) {
        return switch (catalogType) {
            case "bigint" -> "CAST(" + value + " AS decimal(19, 0))";
            case "real" -> asDouble(value);
            default -> value;
        };
    }

    @Override
    public String length(String text) {
        return "length(" + text + ")";
    }

    @Override
    public String matches(String text, String regex) {
        return "regexp_like(" + text + ", " + literal(regex) + ")";
    }

    @Override
    public String hasFormat(String text, Format format) {
        return matches(asText(text), "\\A" + Formats.pattern(format) + "\\z");
    }

    @Override
    public String numberIn(String text, Format format) {
        return asDecimal(
                "replace(regexp_replace(%s, '%s'), ',', '.')".formatted(asText(text), Formats.notOfNumber(format)));
    }

    @Override
    public String asDecimal(String number) {
        return "CAST(" + number + " AS decimal(38, 12))";
    }

    @Override
    public String epochSeconds(String value, ColumnKind kind) {
        return kind == ColumnKind.INSTANT
                ? "to_unixtime(" + value + ")"
                : "to_unixtime(with_timezone(CAST(" + value + " AS timestamp(6)), 'UTC'))";
    }

    @Override
    public String distinctByIndex(String table, String column) {
        return "SELECT DISTINCT %s FROM %s$partitions\"".formatted(column, table.substring(0, table.length() - 1));
    }

    @Override
    public Optional<String> percentile(String value, String fraction) {
        // Its only aggregate is an estimate, which could pass a check that fails on another engine.
        return Optional.empty();
    }

    @Override
    public String oneRowAfter(String skipped) {
        return "OFFSET " + skipped + " LIMIT 1";
    }

    @Override
    public String number(BigDecimal value, String catalogType) {
        long digits = Math.max((long) value.precision() - Math.min(0, value.scale()), value.scale());
        if (catalogType.equals("real")) {
            return "REAL '" + value + "'";
        } else if (catalogType.equals("double") || digits > MAX_DECIMAL_DIGITS) {
            return "DOUBLE '" + value + "'";
        }
        return digits > MAX_BIGINT_DIGITS ? "DECIMAL '" + value.toPlainString() + "'" : value.toPlainString();
    }

    @Override
    public Optional<String> limited(String query, int rows) {
        // A subquery's ORDER BY is dropped.
        return Optional.empty();
    }
}
