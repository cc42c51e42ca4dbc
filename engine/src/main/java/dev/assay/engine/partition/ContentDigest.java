package dev.assay.engine.partition;

import dev.assay.engine.catalog.Column;
import dev.assay.engine.catalog.Table;
import dev.assay.engine.dialect.Dialect;
import dev.assay.engine.source.Session;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads partitions on Trino for a checksum of their rows, which no order and no division into files changes. */
record ContentDigest(Session session, Table table, PartitionColumn column) {
    private static final int PARTITIONS_PER_STATEMENT = 250;
    // An ARRAY takes at most 254 arguments.
    private static final int COLUMNS_PER_ARRAY = 100;
    private static final Set<String> NESTED = Set.of("array", "map", "row");

    /** Checksums add up, modulo 2 to the 64th. */
    record Content(long rows, long checksum) {
        Content plus(Content other) {
            return new Content(rows + other.rows, checksum + other.checksum);
        }
    }

    /** Leaves out the partitions that have no row. */
    Map<Span, Content> read(List<Span> partitions) {
        Map<Span, Content> found = new HashMap<>();
        String name = session.dialect().quote(table.database(), table.name());
        for (int from = 0; from < partitions.size(); from += PARTITIONS_PER_STATEMENT) {
            List<Span> some = partitions.subList(from, Math.min(partitions.size(), from + PARTITIONS_PER_STATEMENT));
            String sql = "SELECT %s, COUNT(*), from_big_endian_64(reverse(checksum(%s))) FROM %s WHERE %s GROUP BY 1"
                    .formatted(column.key(), row(), name, column.predicate(some));
            session.stream(sql, row -> {
                Content group = new Content(row.getLong(2), row.getLong(3));
                column.partitionOf(row.getString(1)).ifPresent(span -> found.merge(span, group, Content::plus));
                return true;
            });
        }
        return found;
    }

    // A ROW hashes to a sum over its fields, which would miss two rows that swap a value. So plain values are one text.
    private String row() {
        Dialect dialect = session.dialect();
        List<String> texts = new ArrayList<>();
        List<String> parts = new ArrayList<>();
        for (Column each : table.columns()) {
            String name = dialect.quote(each.name());
            if (NESTED.contains(each.type())) {
                parts.add(name);
            } else if (each.type().equals("varbinary")) {
                texts.add("to_base64(" + name + ")");
            } else {
                texts.add(each.type().equals("json") ? dialect.asText(name, "json") : dialect.asText(name));
            }
        }
        List<String> joined = new ArrayList<>();
        for (int from = 0; from < texts.size(); from += COLUMNS_PER_ARRAY) {
            List<String> some = texts.subList(from, Math.min(texts.size(), from + COLUMNS_PER_ARRAY));
            joined.add("array_join(ARRAY[" + String.join(", ", some) + "], chr(31), chr(0))");
        }
        parts.add(String.join(" || chr(31) || ", joined));
        return "ROW(" + String.join(", ", parts) + ")";
    }
}
