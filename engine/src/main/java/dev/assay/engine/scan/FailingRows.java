package dev.assay.engine.scan;

/** Where the rows are that make a check fail. */
sealed interface FailingRows {
    /** A query for all of them. */
    String sql();

    /** Rows of the checked table, given by FROM and WHERE. */
    record OfTable(BoundTable table, String from) implements FailingRows {
        @Override
        public String sql() {
            return "SELECT * " + from;
        }
    }

    /** The result of a user's query. */
    record OfQuery(String sql) implements FailingRows {}
}
