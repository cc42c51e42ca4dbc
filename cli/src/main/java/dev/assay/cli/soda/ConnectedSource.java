package dev.assay.cli.soda;

import dev.assay.cli.scan.SodaProject;
import dev.assay.engine.catalog.Catalog;
import dev.assay.engine.catalog.Table;
import dev.assay.engine.check.Identifier;
import dev.assay.engine.check.TableName;
import dev.assay.engine.source.Session;
import dev.assay.engine.source.Source;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A source of the configuration, whose catalog says which table a scan would take a name for. */
final class ConnectedSource implements AutoCloseable {
    private final String name;
    private final SodaProject.Source declared;
    private final Source source;
    private final Session session;
    private final Catalog catalog;
    private final String defaultDb;
    private final List<String> tableNames;
    private final Map<TableName, Optional<Table>> known = new HashMap<>();

    ConnectedSource(String name, SodaProject.Source declared) {
        this.name = name;
        this.declared = declared;
        source = new Source(declared.settings());
        try {
            session = source.session();
            catalog = new Catalog(session);
            catalog.testConnection();
            String actual = catalog.defaultDatabase();
            defaultDb = actual.isEmpty() ? session.database() : actual;
            tableNames = defaultDb.isEmpty() ? List.of() : catalog.tableNames(defaultDb);
        } catch (RuntimeException e) {
            source.close();
            throw e;
        }
    }

    String name() {
        return name;
    }

    SodaProject.Source declared() {
        return declared;
    }

    /** Where bare names are, or empty if nowhere. */
    String defaultDb() {
        return defaultDb;
    }

    /** Those of the default db. */
    List<String> tableNames() {
        return tableNames;
    }

    Optional<Table> find(TableName table) {
        return known.computeIfAbsent(
                table,
                wanted -> dbsOf(wanted).stream()
                        .filter(db -> !db.isEmpty())
                        .flatMap(db -> Stream.of(
                                        spelling(wanted.table()), wanted.table().name())
                                .distinct()
                                .flatMap(spelled -> catalog.table(db, spelled).stream()))
                        .findFirst());
    }

    @Override
    public void close() {
        source.close();
    }

    private List<String> dbsOf(TableName table) {
        List<Identifier> qualifiers = table.qualifiers();
        if (qualifiers.isEmpty()) {
            List<String> path = session.database().isEmpty() ? catalog.searchPath() : List.of();
            return Stream.concat(Stream.of(defaultDb), path.stream()).distinct().toList();
        }
        boolean isHere = qualifiers.size() == 1
                || (qualifiers.size() == 2
                        && qualifiers
                                .get(0)
                                .name()
                                .equalsIgnoreCase(source.settings().catalog()));
        return isHere ? List.of(spelling(qualifiers.get(qualifiers.size() - 1))) : List.of();
    }

    private String spelling(Identifier identifier) {
        return identifier.quoted() ? identifier.name() : session.dialect().fold(identifier.name());
    }
}
