package dev.assay.engine.dialect;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;

/** What Doris and StarRocks took over from MySQL. */
abstract class MySqlFamily implements Dialect {
    private static final Map<String, String> TYPE_SYNONYMS = Map.of(
            "integer", "int",
            "numeric", "decimal",
            "bool", "tinyint",
            "boolean", "tinyint",
            "double precision", "double",
            "character varying", "varchar",
            "character", "char");

    @Override
    public String wallTime(LocalDateTime time) {
        return literal(time.format(DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT)));
    }

    @Override
    public String quote(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    @Override
    public String literal(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "''").replace("\0", "\\0") + "'";
    }

    @Override
    public String fold(String name) {
        return name;
    }

    @Override
    public boolean ignoresColumnCase() {
        return true;
    }

    @Override
    public String countIf(String condition) {
        return aggregateIf("COUNT", "1", condition);
    }

    @Override
    public String matches(String text, String regex) {
        return "(" + text + " REGEXP " + literal(regex) + ")";
    }

    @Override
    public boolean hasRowValues() {
        return false;
    }

    @Override
    public String number(BigDecimal value, String catalogType) {
        return catalogType.equals("float") ? "CAST(" + value + " AS FLOAT)" : value.toPlainString();
    }

    @Override
    public boolean isSameType(String written, String catalogType) {
        String type = written.toLowerCase(Locale.ROOT);
        return TYPE_SYNONYMS.getOrDefault(type, type).equalsIgnoreCase(catalogType);
    }
}
