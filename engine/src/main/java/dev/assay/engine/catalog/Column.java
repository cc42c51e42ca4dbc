package dev.assay.engine.catalog;

import dev.assay.engine.dialect.ColumnKind;

/**
 * A column, as the catalog has it.
 *
 * @param type the type without its length, such as {@code varchar}
 * @param declaredType the type in full, such as {@code varchar(40)}
 * @param bytewise whether two of its texts are equal only if their bytes are
 */
public record Column(
        String name, String type, String declaredType, ColumnKind kind, boolean nullable, boolean bytewise) {}
