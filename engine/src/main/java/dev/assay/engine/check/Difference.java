package dev.assay.engine.check;

import java.util.List;
import java.util.Locale;

/** A way in which a table's columns, or a query's groups, can differ from those of the previous run. */
public enum Difference {
    ADD,
    DELETE,
    TYPE_CHANGE,
    INDEX_CHANGE;

    public static final List<Difference> OF_COLUMNS = List.of(values());
    public static final List<Difference> OF_GROUPS = List.of(ADD, DELETE);

    /** As SodaCL spells it after {@code column} or {@code group}. */
    public String text() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
