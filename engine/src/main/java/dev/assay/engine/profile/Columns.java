package dev.assay.engine.profile;

import dev.assay.v1.Column;

/** The catalog's columns, as the API describes them. */
public final class Columns {
    private Columns() {}

    public static Column describe(dev.assay.engine.catalog.Column column) {
        Column.Kind kind = switch (column.kind()) {
            case INTEGER, DECIMAL, FLOAT -> Column.Kind.NUMBER;
            case TEXT -> Column.Kind.TEXT;
            case BOOLEAN -> Column.Kind.BOOLEAN;
            case DATE -> Column.Kind.DATE;
            case TIMESTAMP, INSTANT -> Column.Kind.TIMESTAMP;
            case BINARY, OTHER -> Column.Kind.OTHER;
        };
        return Column.newBuilder()
                .setName(column.name())
                .setDataType(column.declaredType())
                .setKind(kind)
                .setIsNullable(column.nullable())
                .build();
    }
}
