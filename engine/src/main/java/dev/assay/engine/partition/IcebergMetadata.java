package dev.assay.engine.partition;

import dev.assay.engine.catalog.Table;
import dev.assay.engine.dialect.Dialect;
import dev.assay.engine.source.Session;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An Iceberg table's metadata at one moment. Reading it opens no data file.
 *
 * @param current the id of the snapshot that queries see; empty before the first write
 */
record IcebergMetadata(String current, Map<String, Snapshot> snapshots, List<Manifest> manifests, List<Slice> slices) {
    // One statement is one transaction, so all four parts are of the same version of the table.
    private static final String QUERY = """
            SELECT 'current', CAST(snapshot_id AS varchar), NULL, NULL, NULL, 0, 0, 0, 0, 0
            FROM %1$s WHERE name = 'main'
            UNION ALL
            SELECT 'snapshot', CAST(snapshot_id AS varchar), CAST(parent_id AS varchar), operation, NULL,
              CAST(to_unixtime(committed_at) * 1000 AS bigint), %5$s, %6$s, %7$s, %8$s
            FROM %2$s
            UNION ALL
            SELECT 'manifest', path, CAST(added_snapshot_id AS varchar), bounds.lower_bound, bounds.upper_bound,
              added_data_files_count, IF(bounds IS NULL, 0, 1), partition_spec_id, 0, 0
            FROM (SELECT *, IF(cardinality(%14$s) = %9$s AND (partition_spec_id = 0 OR %9$s = 1), %14$s[%10$s]) AS bounds
              FROM %3$s)
            UNION ALL
            SELECT 'slice', spelled, first_key, last_key, NULL, SUM(record_count), 0, 0, 0, 0
            FROM (SELECT %11$s AS spelled, %12$s AS first_key, %13$s AS last_key, record_count FROM %4$s)
            GROUP BY 2, 3, 4""";

    /**
     * One commit.
     *
     * @param addedFiles of data and of deletes
     * @param rowsDropped how many more rows its removed data files had than its added ones
     * @param deleteFiles how many the whole table then had
     */
    record Snapshot(
            String id,
            String parent,
            String operation,
            Instant committed,
            long addedFiles,
            long removedFiles,
            long rowsDropped,
            long deleteFiles) {
        boolean isCompaction() {
            return operation.equals("replace");
        }

        boolean isAppend() {
            return operation.equals("append");
        }
    }

    /**
     * A list of files, of data or of deletes, which is never changed once written.
     *
     * @param snapshot the one that wrote it
     * @param bounded whether its bounds are known to be of the field
     * @param lower null if all its files have NULL in the field
     */
    record Manifest(
            String path,
            String snapshot,
            long addedFiles,
            boolean bounded,
            boolean ofFirstSpec,
            @Nullable String lower,
            @Nullable String upper) {}

    /**
     * The files that have one value of the field, which may be NULL. Keys are those of {@link PartitionColumn#key}.
     *
     * @param records includes the rows that delete files have since removed
     */
    record Slice(
            @Nullable String value,
            @Nullable String firstKey,
            @Nullable String lastKey,
            long records) {}

    /** Much cheaper than {@link #read}, since it opens no manifest. */
    static String currentSnapshot(Session session, Table table) {
        String refs = IcebergField.metadataTable(session.dialect(), table, "refs");
        return String.join(
                "", session.query("SELECT snapshot_id FROM " + refs + " WHERE name = 'main'", row -> row.getString(1)));
    }

    static IcebergMetadata read(Session session, Table table, IcebergField field, PartitionColumn column) {
        StringBuilder current = new StringBuilder();
        Map<String, Snapshot> snapshots = new HashMap<>();
        List<Manifest> manifests = new ArrayList<>();
        List<Slice> slices = new ArrayList<>();
        session.stream(sql(session.dialect(), table, field, column, summariesColumn(session, table)), row -> {
            switch (row.getString(1)) {
                case "current" -> current.append(row.getString(2));
                case "snapshot" -> snapshots.put(row.getString(2), snapshot(row));
                case "manifest" -> manifests.add(manifest(row));
                default -> slices.add(new Slice(row.getString(2), row.getString(3), row.getString(4), row.getLong(6)));
            }
            return true;
        });
        return new IcebergMetadata(
                current.toString(), Map.copyOf(snapshots), List.copyOf(manifests), List.copyOf(slices));
    }

    /** Whether some files were written under another partitioning, so that NULL in the field may stand for any value. */
    boolean hasEvolved() {
        return manifests.stream().anyMatch(manifest -> !manifest.bounded() || !manifest.ofFirstSpec());
    }

    /** Whether the slices' records are the rows that a query would see. */
    boolean countsAreExact() {
        Snapshot latest = snapshots.get(current);
        return latest == null || latest.deleteFiles() == 0;
    }

    // Trino 468 renamed it.
    private static String summariesColumn(Session session, Table table) {
        String manifests = IcebergField.metadataTable(session.dialect(), table, "manifests");
        return session.query("DESCRIBE " + manifests, row -> row.getString(1)).contains("partitions")
                ? "partitions"
                : "partition_summaries";
    }

    private static String sql(
            Dialect dialect, Table table, IcebergField field, PartitionColumn column, String summaries) {
        return QUERY.formatted(
                IcebergField.metadataTable(dialect, table, "refs"),
                IcebergField.metadataTable(dialect, table, "snapshots"),
                IcebergField.metadataTable(dialect, table, "manifests"),
                IcebergField.metadataTable(dialect, table, "partitions"),
                figure("added-data-files") + " + " + figure("added-delete-files"),
                figure("deleted-data-files"),
                figure("deleted-records") + " - " + figure("added-records"),
                figure("total-delete-files"),
                field.count(),
                field.position(),
                field.spelled(),
                "CAST(" + column.key(field.first()) + " AS varchar)",
                "CAST(" + column.key(field.last()) + " AS varchar)",
                summaries);
    }

    private static String figure(String name) {
        return "COALESCE(CAST(element_at(summary, '" + name + "') AS bigint), 0)";
    }

    private static Snapshot snapshot(ResultSet row) throws SQLException {
        return new Snapshot(
                row.getString(2),
                Objects.toString(row.getString(3), ""),
                Objects.toString(row.getString(4), ""),
                Instant.ofEpochMilli(row.getLong(6)),
                row.getLong(7),
                row.getLong(8),
                row.getLong(9),
                row.getLong(10));
    }

    private static Manifest manifest(ResultSet row) throws SQLException {
        return new Manifest(
                row.getString(2),
                Objects.toString(row.getString(3), ""),
                row.getLong(6),
                row.getLong(7) == 1,
                row.getLong(8) == 0,
                row.getString(4),
                row.getString(5));
    }
}
