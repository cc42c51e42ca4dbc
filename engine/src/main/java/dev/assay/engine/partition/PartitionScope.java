package dev.assay.engine.partition;

import dev.assay.engine.catalog.Table;
import dev.assay.engine.dialect.Dialect;

/** The one partition that a scan is about. */
public record PartitionScope(Layout layout, Span partition) {
    public boolean isOf(Table table) {
        return table.database().equals(layout.database()) && table.name().equals(layout.table());
    }

    /**
     * The condition for the partition's rows in a table, as one unit.
     *
     * @throws SourceException if the table has no fitting partition column
     */
    public String predicate(Table table, Dialect dialect) {
        return new PartitionColumn(layout, table, dialect).predicate(partition);
    }

    /** Whether another table has a column by which it can be cut in the same way. */
    public boolean fits(Table other) {
        return other.column(layout.column())
                .filter(column -> Layout.misfit(column.kind(), layout.grid().grain(), layout.format())
                        .isEmpty())
                .isPresent();
    }
}
