package dev.assay.engine.dialect;

import dev.assay.engine.check.Format;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;

/** The SQL in which engines differ. Arguments are SQL unless said otherwise; no method touches a connection. */
public interface Dialect {
    CatalogQueries catalog();

    /** A time without a zone, as a constant that an index or a table's partitioning can use. */
    default String wallTime(LocalDateTime time) {
        return "TIMESTAMP '" + time.format(DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT)) + "'";
    }

    /** The same for a point in time, to the second, whatever the session's zone. */
    default String pointInTime(Instant time) {
        DateTimeFormatter format = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ssxxx", Locale.ROOT);
        return "CAST('" + time.atOffset(ZoneOffset.UTC).format(format) + "' AS TIMESTAMP WITH TIME ZONE)";
    }

    /** A query for the distinct values of a column that leads an index, which reads one entry for each. */
    default String distinctByIndex(String table, String column) {
        return "SELECT DISTINCT " + column + " FROM " + table;
    }

    /** Any name, as an identifier. */
    default String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    default String quote(String database, String table) {
        return quote(database) + "." + quote(table);
    }

    /** Any text, as a literal. */
    String literal(String text);

    /** A text, as a literal that a column of this kind can be compared with. A time is in ISO 8601. */
    default String typedLiteral(String text, ColumnKind kind) {
        return literal(text);
    }

    /** The name that the engine looks up when this one is written without quotes. */
    String fold(String name);

    /** Whether a column answers to its name in any letter case. */
    boolean ignoresColumnCase();

    ColumnKind kind(String catalogType);

    /** Whether a type, as a user wrote it, names the catalog's type. */
    boolean isSameType(String written, String catalogType);

    /** The most entries that one select list may have. */
    int maxSelectItems();

    String countIf(String condition);

    /** A one-argument aggregate function over the rows that meet a condition. */
    default String aggregateIf(String function, String value, String condition) {
        // Under FILTER, Trino would compute the value for the other rows too, and could fail on them.
        return function + "(CASE WHEN " + condition + " THEN " + value + " END)";
    }

    /** What follows a table's name to read only some percent of its blocks, the same each time, if the engine can. */
    default Optional<String> blockSample(String percent) {
        return Optional.empty();
    }

    String asText(String value);

    /** A value of a known type as text, which the functions for text accept. */
    default String asText(String value, String catalogType) {
        return kind(catalogType) == ColumnKind.TEXT ? value : asText(value);
    }

    String asDouble(String value);

    /** An aggregate for the mean of a number, with more decimal places than the number has. */
    default String mean(String value) {
        return "AVG(" + value + ")";
    }

    /** The first characters of a text, or the first bytes of a binary value. */
    default String prefix(String value, int length) {
        return "SUBSTRING(" + value + " FROM 1 FOR " + length + ")";
    }

    /** A number in the type in which it adds up without loss. */
    String summable(String value, String catalogType);

    /** The length of a text in characters. */
    default String length(String text) {
        return "CHAR_LENGTH(" + text + ")";
    }

    /** Whether a text contains a match of a user's pattern, which is of the engine's own kind and not yet quoted. */
    String matches(String text, String regex);

    /** A cheaper test that implies {@link #matches}, for a column whose equal texts have equal bytes. */
    default Optional<String> surelyMatches(String text, String catalogType, String regex) {
        return Optional.empty();
    }

    /** Whether the whole of a text has a named format. Means the same on every engine. */
    String hasFormat(String text, Format format);

    /** The number in a text such as {@code -1,5 %}, once all but digits, sign and decimal mark is dropped. */
    String numberIn(String text, Format format);

    /** The number that a whole text spells, else NULL, if the engine would compare text with numbers more loosely. */
    default Optional<String> strictNumber(String text) {
        return Optional.empty();
    }

    /** A number in the type of {@link #strictNumber}. */
    default String asDecimal(String number) {
        return "CAST(" + number + " AS DECIMAL(65, 30))";
    }

    /** Whether a whole row can be a value, and so be turned into text without naming a column. */
    default boolean hasRowValues() {
        return true;
    }

    /** Whether the server may accept a plain column beside an aggregate, and take it from any one row. */
    default boolean allowsUngroupedColumns() {
        return false;
    }

    /** Seconds since 1970, with their fraction, of a value of a temporal kind. One without a zone counts as UTC. */
    String epochSeconds(String value, ColumnKind kind);

    /** An aggregate for the first value at or past a fraction of the sorted values, if the engine has one. */
    Optional<String> percentile(String value, String fraction);

    /** What follows ORDER BY to give one row, after skipping some. */
    default String oneRowAfter(String skipped) {
        return "LIMIT 1 OFFSET " + skipped;
    }

    /** The start of a query that groups into very many groups. */
    default String selectManyGroups() {
        return "SELECT";
    }

    /** A text in the collation that is cheapest to compare, for a column whose equal texts have equal bytes. */
    default String bytewise(String text) {
        return text;
    }

    /** Whether the server spreads one table scan over its cores. If not, Assay splits large tables by key range. */
    default boolean scansInParallel() {
        return true;
    }

    /** Any number, as a literal that compares exactly with a column of this type. */
    String number(BigDecimal value, String catalogType);

    /** A test that a value is not NaN, if its type has one that would otherwise pass for a large number. */
    default Optional<String> notNaN(String value, String catalogType) {
        return Optional.empty();
    }

    /** A floating-point aggregate that raises an error, not a made-up number, when it overflows. */
    default String failOnOverflow(String aggregate) {
        return aggregate;
    }

    /** What to put after GROUP BY so that a column's values are compared over their whole length. */
    default String groupKey(String column, String declaredType) {
        return column;
    }

    /** A query for the first rows of any other, in its order, if the engine takes every query as a subquery. */
    Optional<String> limited(String query, int rows);

    /** Whether NOT IN stays fast against a large table, in a select list too. If not, joins and NOT EXISTS are used. */
    default boolean prefersNotIn() {
        return false;
    }
}
