package dev.assay.engine.dialect;

import dev.assay.engine.check.Format;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** MySQL 8 and MariaDB. */
public final class MySqlDialect extends MySqlFamily {

    private static final Pattern LONG_TYPE =
            Pattern.compile("(?:medium|long)?(?:text|blob)|var(?:char|binary)\\((\\d+)\\)");
    private static final int MAX_SORTED_LENGTH = 255;
    private static final String NUMBER = "^[ \\t]*[-+]?([0-9]+([.][0-9]*)?|[.][0-9]+)([eE][-+]?[0-9]+)?\\s*$";

    private final boolean mariaDb;

    public MySqlDialect(boolean mariaDb) {
        this.mariaDb = mariaDb;
    }

    @Override
    public CatalogQueries catalog() {
        return new MySqlCatalogQueries(this, mariaDb);
    }

    @Override
    public String pointInTime(Instant time) {
        return "FROM_UNIXTIME(" + Math.max(0, time.getEpochSecond()) + ")";
    }

    @Override
    public ColumnKind kind(String catalogType) {
        return switch (catalogType) {
            case "tinyint", "smallint", "mediumint", "int", "bigint", "year" -> ColumnKind.INTEGER;
            case "decimal" -> ColumnKind.DECIMAL;
            case "float", "double" -> ColumnKind.FLOAT;
            case "char", "varchar", "tinytext", "text", "mediumtext", "longtext", "enum", "set" -> ColumnKind.TEXT;
            case "date" -> ColumnKind.DATE;
            case "datetime" -> ColumnKind.TIMESTAMP;
            case "timestamp" -> ColumnKind.INSTANT;
            case "binary", "varbinary", "tinyblob", "blob", "mediumblob", "longblob" -> ColumnKind.BINARY;
            default -> ColumnKind.OTHER;
        };
    }

    @Override
    public int maxSelectItems() {
        return 4096;
    }

    @Override
    public String asText(String value) {
        return "CAST(" + value + " AS CHAR)";
    }

    @Override
    public String asDouble(String value) {
        return "(" + value + " + 0e0)";
    }

    @Override
    public String summable(String value, String catalogType) {
        return catalogType.equals("bit") ? "(" + value + " + 0)" : value;
    }

    @Override
    public String hasFormat(String text, Format format) {
        // Here $ would also match before a final line break, and the collation would switch letter case off.
        return matches("CONVERT(" + text + " USING utf8mb4)", "(?-i)^" + Formats.pattern(format) + "\\z");
    }

    @Override
    public String numberIn(String text, Format format) {
        return "CAST(REPLACE(REGEXP_REPLACE(%s, '%s', ''), ',', '.') AS DECIMAL(65, 20))"
                .formatted(text, Formats.notOfNumber(format));
    }

    @Override
    public Optional<String> strictNumber(String text) {
        // Converting also makes an ENUM give its text, not its position.
        String plain = "CONVERT(" + text + " USING utf8mb4)";
        return Optional.of("(CASE WHEN " + matches(plain, NUMBER) + " THEN " + asDecimal(plain) + " END)");
    }

    @Override
    public boolean allowsUngroupedColumns() {
        return true;
    }

    @Override
    public String epochSeconds(String value, ColumnKind kind) {
        return kind == ColumnKind.INSTANT
                ? "UNIX_TIMESTAMP(" + value + ")"
                : "TIMESTAMPDIFF(MICROSECOND, '1970-01-01 00:00:00', " + value + ") * 0.000001";
    }

    @Override
    public Optional<String> percentile(String value, String fraction) {
        return Optional.empty();
    }

    @Override
    public String selectManyGroups() {
        // Sorts. Without it the groups go to a temporary table on disk, which is many times slower.
        return "SELECT SQL_BIG_RESULT";
    }

    @Override
    public boolean scansInParallel() {
        return false;
    }

    @Override
    public String failOnOverflow(String aggregate) {
        // By itself an infinite aggregate is sent as 0. Arithmetic on it is an error.
        return aggregate + " + 0e0";
    }

    @Override
    public String groupKey(String column, String declaredType) {
        // A sort looks at the first 1,024 bytes only, so a digest of the whole breaks its ties.
        Matcher type = LONG_TYPE.matcher(declaredType);
        if (!type.lookingAt() || (type.group(1) != null && Integer.parseInt(type.group(1)) <= MAX_SORTED_LENGTH)) {
            return column;
        }
        boolean binary = declaredType.contains("blob") || declaredType.contains("binary");
        return column + ", SHA2(" + (binary ? column : "WEIGHT_STRING(RTRIM(" + column + "))") + ", 256)";
    }

    @Override
    public Optional<String> limited(String query, int rows) {
        return Optional.empty();
    }

    @Override
    public boolean prefersNotIn() {
        return true;
    }
}
