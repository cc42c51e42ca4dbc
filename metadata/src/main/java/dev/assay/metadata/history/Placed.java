package dev.assay.metadata.history;

import java.util.Objects;

/** A row with the names of its source, dataset and check, and the check's owner. What it lacks is empty. */
public record Placed<T>(T row, String sourceName, String datasetName, String checkName, String owner) {
    /** What {@link #read} expects, for the rows {@code r} of {@code entity}. */
    public static String query(String entity) {
        return "select r, s.name, d.datasetName, c.checkName, c.owner from " + entity + " r"
                + " left join DataSourceRow s on s.id = r.dataSourceId left join DatasetRow d on d.id = r.datasetId"
                + " left join CheckRow c on c.id = r.checkId";
    }

    public static <T> Placed<T> read(Class<T> type, Object[] columns) {
        return new Placed<>(
                type.cast(columns[0]),
                Objects.toString(columns[1], ""),
                Objects.toString(columns[2], ""),
                Objects.toString(columns[3], ""),
                Objects.toString(columns[4], ""));
    }
}
