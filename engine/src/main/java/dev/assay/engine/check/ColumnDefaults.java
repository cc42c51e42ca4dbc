package dev.assay.engine.check;

/** What a {@code configurations for} section says about one column. */
public record ColumnDefaults(TableName table, Identifier column, ValueRules rules) {}
