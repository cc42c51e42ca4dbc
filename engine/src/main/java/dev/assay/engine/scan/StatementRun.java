package dev.assay.engine.scan;

import java.time.Duration;

/**
 * A statement that a scan sent. Catalog queries are not among them.
 *
 * @param purpose a word for what it does, such as {@code aggregates}, {@code duplicates} or {@code sample}
 * @param table its table's name, or empty for a user's query
 * @param error empty if it succeeded
 */
public record StatementRun(String source, String purpose, String table, String sql, Duration duration, String error) {}
