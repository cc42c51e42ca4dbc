package dev.assay.cli.dbt;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.assay.cli.CommandFailure;
import dev.assay.cli.dbt.Node.Relation;
import dev.assay.v1.DataSource;
import dev.assay.v1.Dataset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;

/** Decides which dataset each of a project's relations is. It never guesses between two sources. */
final class Tables {
    private final Map<Relation, Table> found = new HashMap<>();
    private final Map<List<String>, List<Table>> byFoldedName;
    private final Set<String> databases;
    private final String adapter;

    Tables(Set<Relation> relations, String adapter, List<Table> known) {
        this.adapter = adapter;
        this.byFoldedName = known.stream().collect(groupingBy(table -> key(table.dataset())));
        this.databases =
                relations.stream().map(relation -> fold(relation.database())).collect(toSet());
        relations.stream()
                .sorted(Comparator.comparing(Relation::toString))
                .collect(groupingBy(relation -> fold(relation.database()), TreeMap::new, toList()))
                .forEach(this::place);
    }

    /** Equal for a relation and any dataset that it might be. */
    static List<String> key(Relation relation) {
        return List.of(fold(relation.schema()), fold(relation.table()));
    }

    static List<String> key(Dataset dataset) {
        return List.of(fold(dataset.getDbName()), fold(dataset.getTableName()));
    }

    Optional<Table> of(Node node) {
        return node.relation().map(found::get);
    }

    /** For when nobody chose the sources: a manifest of one database must not land in another by chance. */
    void requireSameDatabases() {
        found.forEach((relation, table) -> {
            String catalog = table.source().getCatalog();
            if (!catalog.isEmpty()
                    && !relation.database().isEmpty()
                    && !catalog.equalsIgnoreCase(relation.database())) {
                throw new CommandFailure("the manifest is of the database " + relation.database() + ", but the source "
                        + table.source().getName() + ", which has its tables, reads " + catalog
                        + ". If that is meant, add --source " + table.source().getName());
            }
        });
    }

    /** The names of the datasets that are switched off. */
    Set<String> inactive() {
        return found.values().stream()
                .map(Table::dataset)
                .filter(dataset -> !dataset.getIsActive())
                .map(Dataset::getDatasetName)
                .collect(toSet());
    }

    int size() {
        return found.size();
    }

    /** By name. */
    List<DataSource> sources() {
        return found.values().stream()
                .map(Table::source)
                .distinct()
                .sorted(Comparator.comparing(DataSource::getName))
                .toList();
    }

    private void place(String database, List<Relation> relations) {
        List<DataSource> holders = relations.stream()
                .flatMap(relation -> candidates(relation).stream())
                .map(Table::source)
                .distinct()
                .filter(source -> !isAnotherDatabase(source, database))
                .sorted(Comparator.comparing(DataSource::getName))
                .toList();
        List<DataSource> sources = prefer(
                prefer(holders, source -> fold(source.getCatalog()).equals(database) && !database.isEmpty()),
                source -> source.getEngine().name().equalsIgnoreCase(adapter.equals("mariadb") ? "mysql" : adapter));
        for (Relation relation : relations) {
            List<Table> tables = new ArrayList<>();
            sources.forEach(source -> in(source, relation).ifPresent(tables::add));
            if (tables.size() > 1) {
                throw new CommandFailure(relation + " is in the sources "
                        + tables.stream().map(table -> table.source().getName()).collect(joining(" and "))
                        + ". Choose one with --source");
            }
            tables.forEach(table -> found.put(relation, table));
        }
    }

    private boolean isAnotherDatabase(DataSource source, String database) {
        String catalog = fold(source.getCatalog());
        return !catalog.isEmpty() && !catalog.equals(database) && databases.contains(catalog);
    }

    private List<Table> candidates(Relation relation) {
        return byFoldedName.getOrDefault(key(relation), List.of());
    }

    private Optional<Table> in(DataSource source, Relation relation) {
        List<Table> alike = candidates(relation).stream()
                .filter(table -> table.source().getName().equals(source.getName()))
                .toList();
        Function<Table, List<String>> name =
                table -> List.of(table.dataset().getDbName(), table.dataset().getTableName());
        List<String> written = List.of(relation.schema(), relation.table());
        List<Table> meant = prefer(alike, table -> name.apply(table).equals(written));
        if (source.getEngine() == DataSource.Engine.POSTGRES) {
            // It folds a bare name to lower case, and takes a quoted one as it stands.
            List<String> read = List.of(
                    relation.isSchemaQuoted() ? relation.schema() : fold(relation.schema()),
                    relation.isTableQuoted() ? relation.table() : fold(relation.table()));
            meant = prefer(
                    alike.stream()
                            .filter(table -> name.apply(table).equals(read)
                                    || name.apply(table).equals(written))
                            .toList(),
                    table -> name.apply(table).equals(read));
        }
        return meant.size() == 1 ? Optional.of(meant.get(0)) : Optional.empty();
    }

    /** Those that pass, or all if none does. */
    private static <T> List<T> prefer(List<T> all, Predicate<T> test) {
        List<T> passed = all.stream().filter(test).toList();
        return passed.isEmpty() ? all : passed;
    }

    private static String fold(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
