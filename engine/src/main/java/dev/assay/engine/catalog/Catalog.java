package dev.assay.engine.catalog;

import dev.assay.engine.dialect.CatalogQueries;
import dev.assay.engine.dialect.Dialect;
import dev.assay.engine.source.Session;
import dev.assay.engine.source.SourceException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads a source's catalog. Nothing is cached, and every failure is a {@link SourceException}. */
public final class Catalog {
    private final Session session;

    private record Key(boolean primary, List<@Nullable String> columns) {}

    private record Listing(String name, boolean view, boolean enforcesConstraints, OptionalLong estimatedRows) {}

    public Catalog(Session session) {
        this.session = session;
    }

    /** Logs in, and makes sure that the session's database exists. */
    public ServerInfo testConnection() {
        String version =
                session.query(queries().server(), row -> row.getString(1)).get(0);
        // PostgreSQL and Trino accept a schema that does not exist as the place to look for names.
        if (!session.database().isEmpty() && !defaultDatabase().equalsIgnoreCase(session.database())) {
            throw new SourceException(
                    SourceException.Kind.SETTINGS,
                    "The schema '%s' does not exist, or user '%s' may not use it"
                            .formatted(session.database(), session.settings().user()));
        }
        String grants = queries().grants();
        return new ServerInfo(
                version,
                !grants.isEmpty() && session.query(grants, this::letsWrite).contains(true));
    }

    private boolean letsWrite(ResultSet grants) throws SQLException {
        for (int position = 1; position <= grants.getMetaData().getColumnCount(); position++) {
            if (queries().letsWrite(Objects.toString(grants.getString(position), ""))) {
                return true;
            }
        }
        return false;
    }

    /** Where the server looks for bare table names, or empty text if nowhere. */
    public String defaultDatabase() {
        return session.query(queries().server(), row -> Objects.toString(row.getString(2), ""))
                .get(0);
    }

    /** The schemas of PostgreSQL's search path, in order. None on an engine that has no such path. */
    public List<String> searchPath() {
        return queries()
                .searchPath()
                .map(sql -> session.query(sql, row -> row.getString(1)))
                .orElse(List.of());
    }

    /** The databases (in PostgreSQL and Trino, schemas) that the account can see, less the system's own, sorted. */
    public List<String> databases() {
        return session.query(queries().databases(), row -> row.getString(1)).stream()
                .sorted()
                .toList();
    }

    /** The names of a database's tables and views, sorted. */
    public List<String> tableNames(String database) {
        return listings(database, List.of()).stream().map(Listing::name).toList();
    }

    /** Every table and view of a database, sorted by name, in three statements however many there are. */
    public List<Table> tables(String database) {
        return read(database, List.of());
    }

    /** Those of the named tables that exist. A server that ignores letter case may spell them differently. */
    public List<Table> tables(String database, Collection<String> names) {
        return names.isEmpty() ? List.of() : read(database, names);
    }

    public Optional<Table> table(String database, String name) {
        List<Table> found = tables(database, List.of(name));
        return found.stream()
                .filter(table -> table.name().equals(name))
                .findFirst()
                .or(() -> found.stream().findFirst());
    }

    private List<Table> read(String database, Collection<String> names) {
        List<Listing> listings = listings(database, names);
        if (listings.isEmpty()) {
            return List.of();
        }
        Map<String, List<Column>> columns = columns(database, names);
        Map<String, Map<String, Key>> keys = keys(database, names);
        List<Table> tables = new ArrayList<>();
        for (Listing listing : listings) {
            List<String> primaryKey = List.of();
            List<List<String>> uniqueKeys = new ArrayList<>();
            for (Key key : keys.getOrDefault(listing.name(), Map.of()).values()) {
                // An index on an expression proves nothing about its other columns.
                if (!key.columns().contains(null)) {
                    uniqueKeys.add(List.copyOf(key.columns()));
                    primaryKey = key.primary() ? List.copyOf(key.columns()) : primaryKey;
                }
            }
            tables.add(new Table(
                    database,
                    listing.name(),
                    listing.view(),
                    listing.enforcesConstraints(),
                    listing.estimatedRows(),
                    columns.getOrDefault(listing.name(), List.of()),
                    primaryKey,
                    uniqueKeys));
        }
        return List.copyOf(tables);
    }

    private List<Listing> listings(String database, Collection<String> names) {
        List<Listing> listings = session.query(queries().tables(database, names), row -> {
            OptionalLong rows = row.getString(4) == null ? OptionalLong.empty() : OptionalLong.of(row.getLong(4));
            return new Listing(row.getString(1), row.getBoolean(2), row.getBoolean(3), rows);
        });
        return listings.stream().sorted(Comparator.comparing(Listing::name)).toList();
    }

    private Map<String, List<Column>> columns(String database, Collection<String> names) {
        Dialect dialect = session.dialect();
        Map<String, List<Column>> columns = new HashMap<>();
        session.stream(queries().columns(database, names), row -> {
            String type = row.getString(3);
            Column column = new Column(
                    row.getString(2), type, row.getString(4), dialect.kind(type), row.getBoolean(5), row.getBoolean(6));
            columns.computeIfAbsent(row.getString(1), table -> new ArrayList<>())
                    .add(column);
            return true;
        });
        return columns;
    }

    private Map<String, Map<String, Key>> keys(String database, Collection<String> names) {
        Map<String, Map<String, Key>> keys = new HashMap<>();
        String sql = queries().uniqueKeys(database, names);
        if (sql.isEmpty()) {
            return keys;
        }
        session.stream(sql, row -> {
            boolean primary = row.getBoolean(3);
            keys.computeIfAbsent(row.getString(1), table -> new TreeMap<>())
                    .computeIfAbsent(row.getString(2), index -> new Key(primary, new ArrayList<>()))
                    .columns()
                    .add(row.getString(4));
            return true;
        });
        return keys;
    }

    private CatalogQueries queries() {
        return session.dialect().catalog();
    }
}
