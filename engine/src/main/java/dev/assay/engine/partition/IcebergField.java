package dev.assay.engine.partition;

import dev.assay.engine.catalog.Column;
import dev.assay.engine.catalog.Table;
import dev.assay.engine.dialect.ColumnKind;
import dev.assay.engine.dialect.Dialect;
import dev.assay.engine.source.Session;
import dev.assay.engine.source.SourceException;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The field of an Iceberg table's partitioning that derives from a dataset's partition column.
 *
 * @param position among the table's partition fields, from 1
 * @param count how many partition fields the table has ever had
 */
record IcebergField(Column column, Transform transform, int position, int count) {
    /** The finest comes first. Each has the suffix that Iceberg gives its field. */
    enum Transform {
        IDENTITY(""),
        HOUR("_hour"),
        DAY("_day"),
        MONTH("_month"),
        YEAR("_year");

        private final String suffix;

        Transform(String suffix) {
            this.suffix = suffix;
        }
    }

    /** Empty for any other kind of table, and for one that is not partitioned by the column. */
    static Optional<IcebergField> find(Session session, Table table, Column column) {
        List<String> fields = table.view() ? List.of() : partitionFields(session, table);
        return Arrays.stream(Transform.values())
                .filter(transform -> transform == Transform.IDENTITY
                        || (column.kind().isTemporal()
                                && table.column(column.name() + transform.suffix)
                                        .isEmpty()))
                .map(transform -> new IcebergField(
                        column, transform, position(fields, column.name() + transform.suffix), fields.size()))
                .filter(field -> field.position() > 0)
                .findFirst();
    }

    /** One of the tables in which Trino shows an Iceberg table's metadata. */
    static String metadataTable(Dialect dialect, Table table, String kind) {
        return dialect.quote(table.database(), table.name() + "$" + kind);
    }

    /** The least value of the column in a row of {@code $partitions}. */
    String first() {
        return transform == Transform.IDENTITY ? value() : typed(start());
    }

    /** The same for the greatest value, to the second. */
    String last() {
        return transform == Transform.IDENTITY
                ? value()
                : typed("date_add('%s', 1, %s) - INTERVAL '1' SECOND".formatted(transform, start()));
    }

    /** The field's value, as a manifest's bounds would begin to spell it. */
    String spelled() {
        return switch (transform) {
            case IDENTITY ->
                column.kind() == ColumnKind.TIMESTAMP || column.kind() == ColumnKind.INSTANT
                        ? "date_format(" + value() + ", '%Y-%m-%dT%H:%i')"
                        : "CAST(" + value() + " AS varchar)";
            case HOUR -> "date_format(" + start() + ", '%Y-%m-%d-%H')";
            case DAY -> "date_format(" + start() + ", '%Y-%m-%d')";
            case MONTH -> "date_format(" + start() + ", '%Y-%m')";
            case YEAR -> "date_format(" + start() + ", '%Y')";
        };
    }

    /** Whether a {@link #spelled} value may lie between a manifest's bounds. */
    boolean isWithin(String value, String lower, String upper) {
        if (column.kind() == ColumnKind.INTEGER) {
            BigInteger number = new BigInteger(value);
            return number.compareTo(new BigInteger(lower)) >= 0 && number.compareTo(new BigInteger(upper)) <= 0;
        }
        // Years past 9999 have a sign, which sorts before every digit.
        return (value.compareTo(lower) >= 0 || lower.startsWith(value))
                && (value.compareTo(upper) <= 0 || (column.kind().isTemporal() && upper.startsWith("+")));
    }

    private String value() {
        return "\"partition\"[" + position + "]";
    }

    // Iceberg counts hours, months and years from 1970, in UTC for a column that has a zone.
    private String start() {
        return transform == Transform.DAY
                ? "CAST(" + value() + " AS timestamp)"
                : "date_add('%s', %s, TIMESTAMP '1970-01-01 00:00:00')".formatted(transform, value());
    }

    private String typed(String time) {
        if (column.kind() == ColumnKind.DATE) {
            return "CAST(" + time + " AS date)";
        }
        return column.kind() == ColumnKind.INSTANT ? "with_timezone(" + time + ", 'UTC')" : time;
    }

    // SHOW CREATE TABLE would name the transforms, but access rules commonly keep it for a table's owner.
    private static List<String> partitionFields(Session session, Table table) {
        Map<String, String> types;
        try {
            types = session
                    .query(
                            "DESCRIBE " + metadataTable(session.dialect(), table, "partitions"),
                            row -> Map.entry(row.getString(1), row.getString(2)))
                    .stream()
                    .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, (first, second) -> first));
        } catch (SourceException e) {
            if (e.kind() != SourceException.Kind.QUERY) {
                throw e;
            }
            return List.of();
        }
        String row = types.getOrDefault("partition", "");
        // A comma within quotes, or within the brackets of decimal(9, 2), separates no fields.
        return row.startsWith("row(") && types.containsKey("record_count")
                ? List.of(
                        row.substring("row(".length()).split(", (?![0-9]+\\))(?=[^\"]*+(?:\"[^\"]*+\"[^\"]*+)*+$)", -1))
                : List.of();
    }

    private static int position(List<String> fields, String name) {
        for (int index = 0; index < fields.size(); index++) {
            String field = fields.get(index).toLowerCase(Locale.ROOT);
            if (field.startsWith(name + " ") || field.startsWith('"' + name + "\" ")) {
                return index + 1;
            }
        }
        return 0;
    }
}
