package dev.assay.engine.partition;

import dev.assay.engine.catalog.Catalog;
import dev.assay.engine.catalog.Table;
import dev.assay.engine.dialect.ColumnKind;
import dev.assay.engine.source.Session;
import dev.assay.engine.source.SourceException;
import java.time.ZoneId;
import java.util.Optional;

/**
 * How one table is cut into partitions. Names are exactly the catalog's.
 *
 * @param format how a text or integer column spells a partition; empty for the common spellings
 * @param columnZone the zone of the table's timestamps that have none
 * @param updatedAtColumn empty if the table has none
 */
public record Layout(
        String database,
        String table,
        String column,
        Grid grid,
        String format,
        ZoneId columnZone,
        String updatedAtColumn) {
    /**
     * The table, as the catalog now has it.
     *
     * @throws SourceException if it is gone
     */
    public Table find(Session session) {
        return new Catalog(session)
                .table(database, table)
                .orElseThrow(() -> new SourceException(
                        SourceException.Kind.QUERY,
                        "There is no table %s in %s, or the account may not see it".formatted(table, database)));
    }

    /** Why a column of this kind cannot hold the partitions, if it cannot. The text follows the column's name. */
    public static Optional<String> misfit(ColumnKind kind, Grid.Grain grain, String format) {
        return switch (kind) {
            case TEXT, INTEGER -> Spelling.misfit(kind, grain, format);
            case DATE, TIMESTAMP, INSTANT -> {
                if (kind == ColumnKind.DATE && grain == Grid.Grain.HOUR) {
                    yield Optional.of("is a date, which has no hours");
                }
                yield format.isEmpty() ? Optional.empty() : Optional.of("is no text or integer, so it has no format");
            }
            case DECIMAL, FLOAT, BOOLEAN, BINARY, OTHER ->
                Optional.of("is not a date, a timestamp, a text or an integer");
        };
    }
}
