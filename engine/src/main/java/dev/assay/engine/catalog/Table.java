package dev.assay.engine.catalog;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A table or a view, as the catalog has it.
 *
 * @param enforcesConstraints whether NOT NULL and unique keys are certain to hold for every row that a query sees
 * @param estimatedRows the server's rough and maybe stale guess
 * @param primaryKey its columns' names, or none
 * @param uniqueKeys the columns' names of each unique index, the primary key included
 */
public record Table(
        String database,
        String name,
        boolean view,
        boolean enforcesConstraints,
        OptionalLong estimatedRows,
        List<Column> columns,
        List<String> primaryKey,
        List<List<String>> uniqueKeys) {
    public Table {
        columns = List.copyOf(columns);
        primaryKey = List.copyOf(primaryKey);
        uniqueKeys = List.copyOf(uniqueKeys);
    }

    /** The column of exactly this name. */
    public Optional<Column> column(String columnName) {
        return columns.stream()
                .filter(column -> column.name().equals(columnName))
                .findFirst();
    }

    /** Whether an index proves that no two rows without a NULL agree in all these columns. */
    public boolean isUnique(Collection<String> columnNames) {
        return enforcesConstraints && uniqueKeys.stream().anyMatch(columnNames::containsAll);
    }
}
