package dev.assay.engine.scan;

import dev.assay.engine.check.Identifier;
import dev.assay.engine.check.TableName;
import dev.assay.engine.guard.SqlGuard;
import dev.assay.engine.partition.PartitionScope;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Keeps checks to the scan's partition, if it has one. */
final class PartitionRows {
    private static final Pattern WITH = Pattern.compile("(?i)WITH\\b(\\s+RECURSIVE\\b)?");

    private PartitionRows() {}

    static Rows own(Rows rows) {
        PartitionScope scope = rows.table().target().options().partition();
        return scope != null && scope.isOf(rows.table().table()) ? narrowed(rows, scope) : rows;
    }

    /** The scan's partition, if a table can be cut in the same way. */
    static @Nullable PartitionScope fitting(BoundTable table) {
        PartitionScope scope = table.target().options().partition();
        return scope != null && scope.fits(table.table()) ? scope : null;
    }

    /** The other side of a cross check is cut alike if it can be, unless the check says which rows it means. */
    static Rows compared(Rows rows) {
        PartitionScope scope = fitting(rows.table());
        return scope != null && rows.shared().isEmpty() ? narrowed(rows, scope) : rows;
    }

    /** An admitted query, in which the table's bare name stands for the partition. */
    static String within(String query, Tables tables) {
        PartitionScope scope = tables.target().options().partition();
        if (scope == null
                || !SqlGuard.names(query, tables.target().syntax())
                        .contains(scope.layout().table().toLowerCase(Locale.ROOT))) {
            return query;
        }
        BoundTable table = tables.resolve(new TableName(
                List.of(Identifier.exact(scope.layout().database())),
                Identifier.exact(scope.layout().table())));
        String partition = "%s AS (SELECT * FROM %s WHERE %s)"
                .formatted(
                        table.dialect().quote(table.table().name()),
                        table.sql(),
                        scope.predicate(table.table(), table.dialect()));
        Matcher with = WITH.matcher(query);
        return with.lookingAt()
                ? with.group() + " " + partition + "," + query.substring(with.end())
                : "WITH " + partition + "\n" + query;
    }

    private static Rows narrowed(Rows rows, PartitionScope scope) {
        String predicate = scope.predicate(rows.table().table(), rows.dialect());
        return new Rows(rows.table(), Sql.and(predicate, rows.shared()), rows.own());
    }
}
