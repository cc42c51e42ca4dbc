package dev.assay.engine.dialect;

import dev.assay.engine.check.Format;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** PostgreSQL, from 9.4, on which Greenplum 6 is built. Greenplum 7 is built on 12. */
public final class PostgresDialect implements Dialect {
    private static final Map<String, String> TYPE_SYNONYMS = Map.ofEntries(
            Map.entry("varchar", "character varying"),
            Map.entry("text", "character varying"),
            Map.entry("char", "character"),
            Map.entry("int", "integer"),
            Map.entry("int2", "smallint"),
            Map.entry("int4", "integer"),
            Map.entry("int8", "bigint"),
            Map.entry("decimal", "numeric"),
            Map.entry("float4", "real"),
            Map.entry("float8", "double precision"),
            Map.entry("bool", "boolean"),
            Map.entry("time", "time without time zone"),
            Map.entry("timetz", "time with time zone"),
            Map.entry("timestamp", "timestamp without time zone"),
            Map.entry("timestamptz", "timestamp with time zone"));

    private static final Pattern OTHER_BUILT_IN = Pattern.compile(
            ".*\\[]|time with(out)? time zone|interval|uuid|xml"
                    + "|json(b|path)?|bit( varying)?|inet|cidr|macaddr8?|point|line|lseg|box|path|polygon|circle|ts(vector|query)"
                    + "|(int[48]|num|ts|tstz|date)(multi)?range|\"char\"|[otxc]id|xid8|(int2|oid)vector|aclitem|refcursor|gtsvector"
                    + "|reg(class|collation|config|dictionary|namespace|oper|operator|proc|procedure|role|type)|txid_snapshot|pg_.*");

    private static final int CURRENT = 12;

    private final int majorVersion;

    /** For PostgreSQL 12 and later. */
    public PostgresDialect() {
        this(CURRENT);
    }

    public PostgresDialect(int majorVersion) {
        this.majorVersion = majorVersion;
    }

    @Override
    public CatalogQueries catalog() {
        return new PostgresCatalogQueries(this, majorVersion);
    }

    @Override
    public String distinctByIndex(String table, String column) {
        // DISTINCT would read the whole index, so this hops from each value to the next.
        return """
                WITH RECURSIVE assay_hops (assay_value) AS (
                  (SELECT %2$s FROM %1$s ORDER BY 1 LIMIT 1)
                  UNION ALL
                  SELECT (SELECT %2$s FROM %1$s WHERE %2$s > assay_value ORDER BY 1 LIMIT 1)
                  FROM assay_hops WHERE assay_value IS NOT NULL)
                SELECT assay_value FROM assay_hops""".formatted(table, column);
    }

    @Override
    public String literal(String text) {
        String quoted = "'" + text.replace("'", "''") + "'";
        // A NUL would end the statement on the wire. Escaped, it is an error of this value alone.
        return text.indexOf('\0') < 0
                ? quoted
                : "E" + quoted.replace("\\", "\\\\").replace("\0", "\\000");
    }

    @Override
    public String fold(String name) {
        StringBuilder folded = new StringBuilder(name.length());
        name.chars().forEach(letter -> folded.append((char) (letter < 128 ? Character.toLowerCase(letter) : letter)));
        return folded.toString();
    }

    @Override
    public boolean ignoresColumnCase() {
        return false;
    }

    @Override
    public ColumnKind kind(String catalogType) {
        return switch (catalogType) {
            case "smallint", "integer", "bigint" -> ColumnKind.INTEGER;
            case "numeric", "money" -> ColumnKind.DECIMAL;
            case "real", "double precision" -> ColumnKind.FLOAT;
            case "character varying", "character", "text", "name", "citext" -> ColumnKind.TEXT;
            case "boolean" -> ColumnKind.BOOLEAN;
            case "date" -> ColumnKind.DATE;
            case "timestamp without time zone" -> ColumnKind.TIMESTAMP;
            case "timestamp with time zone" -> ColumnKind.INSTANT;
            case "bytea" -> ColumnKind.BINARY;
            default -> ColumnKind.OTHER;
        };
    }

    @Override
    public boolean isSameType(String written, String catalogType) {
        String type = written.toLowerCase(Locale.ROOT);
        return type.equalsIgnoreCase(catalogType)
                || catalogType.equals(TYPE_SYNONYMS.get(type))
                || (type.equals("array") && catalogType.endsWith("[]"))
                || (type.equals("user-defined") && isUserDefined(catalogType));
    }

    // The word that information_schema has for enums, composites and the types of extensions.
    private boolean isUserDefined(String catalogType) {
        return catalogType.equals("citext")
                || (kind(catalogType) == ColumnKind.OTHER
                        && !OTHER_BUILT_IN.matcher(catalogType).matches());
    }

    @Override
    public int maxSelectItems() {
        return 1664;
    }

    @Override
    public String countIf(String condition) {
        return aggregateIf("COUNT", "*", condition);
    }

    @Override
    public String aggregateIf(String function, String value, String condition) {
        return function + "(" + value + ") FILTER (WHERE " + condition + ")";
    }

    @Override
    public Optional<String> blockSample(String percent) {
        return majorVersion < 10
                ? Optional.empty()
                : Optional.of("TABLESAMPLE SYSTEM (" + percent + ") REPEATABLE (1)");
    }

    @Override
    public String asText(String value) {
        return "CAST(" + value + " AS text)";
    }

    @Override
    public String asDouble(String value) {
        return "CAST(" + value + " AS double precision)";
    }

    @Override
    public String summable(String value, String catalogType) {
        return switch (catalogType) {
            // A sum of reals is a real, which stops growing at about 16 million ones.
            case "real" -> asDouble(value);
            case "money" -> "CAST(" + value + " AS numeric)";
            default -> value;
        };
    }

    @Override
    public String matches(String text, String regex) {
        return "(" + text + " ~ " + literal(regex) + ")";
    }

    @Override
    public String hasFormat(String text, Format format) {
        String plain = bytewise(asText(text));
        String matches = matches(plain, "^" + Formats.pattern(format) + "$");
        return format == Format.EMAIL ? "(" + PostgresShortcuts.email(plain) + " OR " + matches + ")" : matches;
    }

    @Override
    public Optional<String> surelyMatches(String text, String catalogType, String regex) {
        // A pattern sees the padding of a fixed-length text, and the other functions do not.
        return catalogType.equals("character") ? Optional.empty() : PostgresShortcuts.regex(text, regex);
    }

    @Override
    public String numberIn(String text, Format format) {
        return "CAST(REPLACE(REGEXP_REPLACE(%s, '%s', '', 'g'), ',', '.') AS numeric)"
                .formatted(text, Formats.notOfNumber(format));
    }

    @Override
    public String epochSeconds(String value, ColumnKind kind) {
        return "EXTRACT(EPOCH FROM " + value + ")";
    }

    @Override
    public Optional<String> percentile(String value, String fraction) {
        return Optional.of("PERCENTILE_DISC(" + fraction + ") WITHIN GROUP (ORDER BY " + value + ")");
    }

    @Override
    public String bytewise(String text) {
        return text + " COLLATE \"C\"";
    }

    @Override
    public String number(BigDecimal value, String catalogType) {
        return catalogType.equals("real") ? "CAST(" + value + " AS real)" : value.toPlainString();
    }

    @Override
    public Optional<String> notNaN(String value, String catalogType) {
        boolean hasNaN = kind(catalogType) == ColumnKind.FLOAT || catalogType.equals("numeric");
        return hasNaN ? Optional.of(value + " <> 'NaN'") : Optional.empty();
    }

    @Override
    public Optional<String> limited(String query, int rows) {
        return Optional.of("SELECT * FROM (\n" + query + "\n) assay_rows LIMIT " + rows);
    }
}
