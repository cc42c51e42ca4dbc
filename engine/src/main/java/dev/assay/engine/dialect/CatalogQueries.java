package dev.assay.engine.dialect;

import java.util.Collection;
import java.util.Optional;

/** An engine's questions to its own catalog. Where {@code tables} is empty, they cover the whole database. */
public interface CatalogQueries {
    /** One row: the server's name and version, and the database of bare table names or NULL. */
    String server();

    /** The name of each column that leads an ordered index of a table, if the engine has such indexes. */
    default Optional<String> indexedColumns(String database, String table) {
        return Optional.empty();
    }

    /** The databases in which bare table names are looked for, in order, if there can be several. */
    default Optional<String> searchPath() {
        return Optional.empty();
    }

    /** The account's privileges as GRANT statements, at least one of those that let it write, or empty text. */
    String grants();

    /** Whether a value in the answer to {@link #grants} lets the account write. */
    default boolean letsWrite(String grant) {
        return Grants.letsWrite(grant);
    }

    /** The name of each database that is not the system's own. */
    String databases();

    /** Table name, whether it is a view, whether it enforces its constraints, estimated rows or NULL. */
    String tables(String database, Collection<String> tables);

    /**
     * Table name, column name, type, type as declared, whether it is nullable, whether equal text means equal bytes. In
     * the order of each table's columns.
     */
    String columns(String database, Collection<String> tables);

    /**
     * Table name, index name, whether it is the primary key, column name or NULL. In the order of each key. Empty text
     * if the engine has no keys.
     */
    default String uniqueKeys(String database, Collection<String> tables) {
        return "";
    }
}
