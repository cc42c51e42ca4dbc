package dev.assay.engine.sodacl;

import dev.assay.engine.check.Dataset;
import dev.assay.engine.check.TableName;
import dev.assay.engine.yaml.Hints;
import dev.assay.engine.yaml.InvalidInput;
import dev.assay.engine.yaml.Problem;
import dev.assay.engine.yaml.TextDecoder;
import dev.assay.engine.yaml.YamlNode;
import dev.assay.engine.yaml.YamlNode.Entry;
import dev.assay.engine.yaml.YamlNode.Scalar;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the checks of one file can refer to: variables, the file's filters, and SQL files beside it. */
final class SourceFile {
    /** A {@code filter} section. Its {@code filter} is null if the section is broken. */
    record FilterSection(TableName table, Dataset.@Nullable Filter filter, Entry written) {}

    private final Scope scope;
    private final Consumer<Problem> notices;
    private final @Nullable Path path;
    private final Map<String, List<FilterSection>> filters = new LinkedHashMap<>();
    private final Map<String, List<FilterSection>> filtersByTable = new HashMap<>();

    /** Without a {@code path}, the text came from a service's user, who must not be able to read its files. */
    SourceFile(Scope scope, Consumer<Problem> notices, @Nullable Path path) {
        this.scope = scope;
        this.notices = notices;
        this.path = path;
    }

    Scope scope() {
        return scope;
    }

    void notice(YamlNode place, String message) {
        notices.accept(new Problem(place.location(), message));
    }

    void declare(String name, FilterSection section) {
        if (candidates(section.table(), name).stream()
                .anyMatch(other -> other.table().equals(section.table()))) {
            throw section.written().key().error("This filter is already declared");
        }
        filters.computeIfAbsent(name, key -> new ArrayList<>()).add(section);
        filtersByTable
                .computeIfAbsent(key(section.table(), name), key -> new ArrayList<>())
                .add(section);
    }

    Optional<FilterSection> section(TableName table, String name) {
        List<FilterSection> candidates = candidates(table, name);
        return candidates.stream()
                .filter(section -> section.table().equals(table))
                .findFirst()
                .or(() -> candidates.stream()
                        .filter(section -> section.table().resembles(table))
                        .findFirst());
    }

    /** Reads {@code table} or {@code table [filter]}. */
    Dataset dataset(Cursor line) {
        TableName table = line.table();
        int start = line.position();
        Optional<String> name = line.filterName();
        if (name.isEmpty()) {
            return Dataset.of(table);
        }
        FilterSection section = section(table, name.get()).orElseThrow(() -> {
            String hint = filters.containsKey(name.get())
                    ? ""
                    : Hints.didYouMean(
                            name.get(), filters.keySet().stream().limit(100).toList());
            return line.error(
                    start, "This file has no section 'filter " + table.text() + " [" + name.get() + "]'" + hint);
        });
        if (section.filter() == null) {
            throw line.error(
                    start, "The filter " + Hints.quote(name.get()) + " has an error, so its checks cannot run");
        }
        return new Dataset(table, section.filter());
    }

    Scalar sql(Scalar name) {
        if (path == null) {
            throw name.error("Only 'assay scan' reads an sql_file. Write the query here instead");
        }
        try {
            return scope.fill(
                    new Scalar(TextDecoder.read(path.resolveSibling(name.text().strip())), false, name.location()));
        } catch (InvalidInput | InvalidPathException e) {
            throw name.error("Cannot use this sql_file. " + e.getMessage());
        }
    }

    private List<FilterSection> candidates(TableName table, String name) {
        return filtersByTable.getOrDefault(key(table, name), List.of());
    }

    private static String key(TableName table, String name) {
        return table.table().name().toLowerCase(Locale.ROOT) + "[" + name;
    }
}
