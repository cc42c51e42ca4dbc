package dev.assay.engine.scan;

import dev.assay.engine.catalog.Column;
import dev.assay.engine.catalog.Table;
import dev.assay.engine.check.Identifier;
import dev.assay.engine.dialect.ColumnKind;
import dev.assay.engine.dialect.Dialect;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A table that the catalog has confirmed. A scan has one instance for each, so identity is equality. */
final class BoundTable {
    private final Target target;
    private final Table table;
    private final Dialect dialect;
    private final Map<String, Column> columns = new HashMap<>();

    BoundTable(Target target, Table table) {
        this.target = target;
        this.table = table;
        this.dialect = target.dialect();
        table.columns().forEach(column -> columns.put(key(column.name()), column));
    }

    Target target() {
        return target;
    }

    Table table() {
        return table;
    }

    Dialect dialect() {
        return dialect;
    }

    String sql() {
        return dialect.quote(table.database(), table.name());
    }

    String sql(Column column) {
        return dialect.quote(column.name());
    }

    /** A column's value as text. MySQL's bits are spelled as the number they make. */
    String text(Column column) {
        String value = column.kind() == ColumnKind.OTHER ? dialect.summable(sql(column), column.type()) : sql(column);
        return dialect.asText(value, column.type());
    }

    /** Resolves a name as the engine would. A bare name that finds nothing that way may still match as written. */
    Column column(Identifier name) {
        Column column = name.quoted() ? null : columns.get(key(dialect.fold(name.name())));
        column = column == null ? columns.get(key(name.name())) : column;
        if (column == null) {
            List<String> names = table.columns().stream().map(Column::name).toList();
            throw BrokenCheck.because("The table %s has no column %s%s"
                    .formatted(table.name(), name.text(), Tables.hint(name.name(), names)));
        }
        return column;
    }

    List<Column> columns(List<Identifier> names) {
        return names.stream().map(this::column).toList();
    }

    private String key(String name) {
        return dialect.ignoresColumnCase() ? name.toLowerCase(Locale.ROOT) : name;
    }
}
