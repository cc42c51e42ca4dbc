package dev.assay.engine.scan;

/** One thing to ask a source. Equal probes are asked once, whichever checks want them. */
sealed interface Probe {
    /** Whether a check is an error without its answer. */
    default boolean isRequired() {
        return !(this instanceof Query query && query.shape() == Shape.OPTIONAL_ROWS);
    }

    /** How the values of disjoint sets of rows give the value of them all, exactly. */
    enum Merge {
        ADD,
        MIN,
        MAX,
        /** They do not. */
        NONE
    }

    /** What is wanted of a query's result. */
    enum Shape {
        /** The one number of a query that Assay wrote. */
        NUMBER,
        /** How many rows a user's query returns. */
        ROW_COUNT,
        /** The first rows of a user's query. */
        ROWS,
        /** The same for a query whose failure leaves the verdict standing. */
        OPTIONAL_ROWS
    }

    /** The rows of one table scan. */
    record Scope(BoundTable table, String filter) {}

    /**
     * An entry in the select list of its scope's fused statement.
     *
     * @param join what it needs after FROM, or empty. A join never changes the number of rows
     * @param custom whether it is a user's expression, which may turn out to be no aggregate
     */
    record Aggregate(Scope scope, String sql, Merge merge, String join, boolean custom) implements Probe {}

    /** A statement of its own. */
    record Query(Target target, String purpose, String table, String sql, Shape shape, int maxRows) implements Probe {}

    /** The value at a fraction of the rows of {@code sorted}, which can be asked once they are counted. */
    record Ranked(Aggregate count, String sorted, double fraction) implements Probe {}
}
