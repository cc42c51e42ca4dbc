package dev.assay.engine.catalog;

/**
 * What testing a connection finds.
 *
 * @param version such as {@code MariaDB 10.11.6}
 * @param canWrite whether the account may change data or tables, which deserves a warning. Trino does not tell
 */
public record ServerInfo(String version, boolean canWrite) {}
