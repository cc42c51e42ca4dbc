package dev.assay.metadata.history;

/** A row of history, with the names that its dataset and its check have now. */
public record Named<T>(T row, String datasetName, String checkName) {
    static <T> Named<T> read(Class<T> type, Object[] columns) {
        return new Named<>(type.cast(columns[0]), (String) columns[1], (String) columns[2]);
    }

    /** What {@link #read} expects, for the rows of {@code entity} whose ids are {@code ?1}. */
    static String query(String entity, String order) {
        return "select r, d.datasetName, c.checkName from " + entity + " r"
                + " join DatasetRow d on d.id = r.datasetId join CheckRow c on c.id = r.checkId"
                + " where r.id in ?1 order by " + order;
    }
}
