package dev.assay.engine.dialect;

import dev.assay.engine.check.Format;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Apache Doris 2.1 and later, and StarRocks 3.0 and later, which descends from it. */
public final class DorisDialect extends MySqlFamily {
    // The catalog gives MySQL's nearest name for each type.
    private static final Map<String, String> TYPE_SYNONYMS =
            Map.of("string", "varchar", "text", "varchar", "largeint", "bigint unsigned");

    private final boolean starRocks;

    public DorisDialect(boolean starRocks) {
        this.starRocks = starRocks;
    }

    @Override
    public CatalogQueries catalog() {
        return new DorisCatalogQueries(this, starRocks);
    }

    @Override
    public ColumnKind kind(String catalogType) {
        return switch (catalogType) {
            case "tinyint", "smallint", "int", "bigint", "bigint unsigned", "largeint" -> ColumnKind.INTEGER;
            case "decimal" -> ColumnKind.DECIMAL;
            case "float", "double" -> ColumnKind.FLOAT;
            case "char", "varchar", "string", "text" -> ColumnKind.TEXT;
            case "date" -> ColumnKind.DATE;
            case "datetime" -> ColumnKind.TIMESTAMP;
            default -> ColumnKind.OTHER;
        };
    }

    @Override
    public boolean isSameType(String written, String catalogType) {
        return super.isSameType(written, catalogType)
                || catalogType.equals(TYPE_SYNONYMS.get(written.toLowerCase(Locale.ROOT)));
    }

    @Override
    public int maxSelectItems() {
        // No limit is documented, but planning has a time-out of a few seconds.
        return 500;
    }

    @Override
    public String asText(String value) {
        return "CAST(" + value + " AS STRING)";
    }

    @Override
    public String asDouble(String value) {
        return "CAST(" + value + " AS DOUBLE)";
    }

    @Override
    public String prefix(String value, int length) {
        return "SUBSTRING(" + value + ", 1, " + length + ")";
    }

    @Override
    public String summable(String value, String catalogType) {
        // A sum of BIGINT wraps around without an error.
        return catalogType.equals("bigint") ? "CAST(" + value + " AS LARGEINT)" : value;
    }

    @Override
    public String hasFormat(String text, Format format) {
        return matches(text, "^" + Formats.pattern(format) + "\\z");
    }

    @Override
    public String numberIn(String text, Format format) {
        return asDecimal(
                "REPLACE(REGEXP_REPLACE(%s, '%s', ''), ',', '.')".formatted(text, Formats.notOfNumber(format)));
    }

    @Override
    public String asDecimal(String number) {
        return "CAST(" + number + " AS DECIMAL(38, 12))";
    }

    @Override
    public String epochSeconds(String value, ColumnKind kind) {
        // UNIX_TIMESTAMP depends on the session's zone, and TIMESTAMPDIFF has no unit of microseconds.
        String whole = "TIMESTAMPDIFF(SECOND, CAST('1970-01-01 00:00:00' AS DATETIME), " + value + ")";
        return kind == ColumnKind.DATE
                ? whole
                : "(" + whole + " + CAST(DATE_FORMAT(" + value + ", '%f') AS INT) * 0.000001)";
    }

    @Override
    public Optional<String> percentile(String value, String fraction) {
        // Doris interpolates, and StarRocks' PERCENTILE_DISC takes the larger of two middle values.
        return Optional.empty();
    }

    @Override
    public Optional<String> limited(String query, int rows) {
        // A subquery's ORDER BY is dropped.
        return Optional.empty();
    }
}
