package dev.assay.engine.check;

import org.jspecify.annotations.Nullable;

/** The rows of a table that pass a named filter, or all of them: {@code orders [daily]}. */
public record Dataset(TableName table, @Nullable Filter filter) {
    /** A {@code filter} section. {@code where} is the user's SQL condition. */
    public record Filter(String name, String where) {}

    public static Dataset of(TableName table) {
        return new Dataset(table, null);
    }

    public String text() {
        return filter == null ? table.text() : table.text() + " [" + filter.name() + "]";
    }
}
