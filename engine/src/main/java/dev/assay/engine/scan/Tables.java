package dev.assay.engine.scan;

import dev.assay.engine.catalog.Catalog;
import dev.assay.engine.catalog.Table;
import dev.assay.engine.check.Identifier;
import dev.assay.engine.check.TableName;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Resolves the names of tables in one source, asking its catalog as seldom as it can. */
final class Tables {
    private final Target target;
    private final Map<List<String>, Optional<BoundTable>> known = new HashMap<>();
    private final Map<String, List<String>> namesByDatabase = new HashMap<>();
    private @Nullable String defaultDatabase;
    private @Nullable List<String> searchPath;

    Tables(Target target) {
        this.target = target;
    }

    Target target() {
        return target;
    }

    List<String> namesInDefaultDatabase() {
        return names(defaultDatabase());
    }

    /** Looks many tables up at once. A failure is left for {@link #resolve} to meet again, on behalf of a check. */
    void prefetch(Collection<TableName> tables) {
        try {
            Map<String, Set<String>> wanted = new LinkedHashMap<>();
            for (TableName table : tables) {
                wanted.computeIfAbsent(database(table), database -> new TreeSet<>())
                        .add(spelling(table.table()));
            }
            wanted.forEach((database, names) -> {
                for (Table table : target.catalog(catalog -> catalog.tables(database, names))) {
                    known.put(List.of(database, table.name()), Optional.of(new BoundTable(target, table)));
                }
            });
        } catch (RuntimeException ignored) {
            // Reported by resolve.
        }
    }

    /** As the engine would. A bare name that finds nothing that way may still match as written. */
    Optional<BoundTable> lookUp(TableName name) {
        return lookUp(database(name), name.table()).or(() -> lookUpAlongPath(name));
    }

    private Optional<BoundTable> lookUp(String database, Identifier table) {
        return find(database, spelling(table)).or(() -> find(database, table.name()));
    }

    private Optional<BoundTable> lookUpAlongPath(TableName name) {
        if (!name.qualifiers().isEmpty() || !target.session().database().isEmpty()) {
            return Optional.empty();
        }
        if (searchPath == null) {
            searchPath = target.catalog(Catalog::searchPath);
        }
        return searchPath.stream()
                .flatMap(schema -> lookUp(schema, name.table()).stream())
                .findFirst();
    }

    BoundTable resolve(TableName name) {
        String database = database(name);
        return lookUp(name)
                .orElseThrow(() -> BrokenCheck.because("There is no table %s in %s, or the account may not see it%s"
                        .formatted(
                                name.table().text(), database, hint(name.table().name(), names(database)))));
    }

    /** Points to a name that differs from the written one only in letter case, underscores or spaces. */
    static String hint(String written, List<String> names) {
        String wanted = written.replaceAll("[_ ]", "");
        return names.stream()
                .filter(name -> name.replaceAll("[_ ]", "").equalsIgnoreCase(wanted))
                .findFirst()
                .map(name -> ". Did you mean " + Identifier.exact(name).text() + "?")
                .orElse("");
    }

    private Optional<BoundTable> find(String database, String name) {
        return known.computeIfAbsent(
                List.of(database, name),
                key -> target.catalog(catalog -> catalog.table(database, name))
                        .map(table -> new BoundTable(target, table)));
    }

    private List<String> names(String database) {
        return namesByDatabase.computeIfAbsent(
                database, key -> target.catalog(catalog -> catalog.tableNames(database)));
    }

    private String database(TableName name) {
        List<Identifier> qualifiers = name.qualifiers();
        if (qualifiers.isEmpty()) {
            return defaultDatabase();
        }
        String catalog = target.session().settings().catalog();
        if (qualifiers.size() > 2
                || (qualifiers.size() == 2 && !qualifiers.get(0).name().equalsIgnoreCase(catalog))) {
            throw BrokenCheck.because(name.text() + " is not in the data source " + target.name());
        }
        return spelling(qualifiers.get(qualifiers.size() - 1));
    }

    private String defaultDatabase() {
        if (defaultDatabase == null) {
            String given = target.session().database();
            defaultDatabase = given.isEmpty() ? target.catalog(Catalog::defaultDatabase) : existingSpelling(given);
        }
        if (defaultDatabase.isEmpty()) {
            throw BrokenCheck.because(
                    "The data source " + target.name() + " names no database, so write the table as database.table");
        }
        return defaultDatabase;
    }

    // As written if there is such a schema, or else as the engine would read the bare name.
    private String existingSpelling(String database) {
        String folded = target.dialect().fold(database);
        return !folded.equals(database)
                        && target.catalog(Catalog::defaultDatabase).equals(folded)
                ? folded
                : database;
    }

    private String spelling(Identifier name) {
        return name.quoted() ? name.name() : target.dialect().fold(name.name());
    }
}
