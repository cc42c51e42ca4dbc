package dev.assay.cli.dbt;

import dev.assay.engine.guard.RefusedSqlException;
import dev.assay.engine.guard.SqlGuard;
import dev.assay.engine.sodacl.StoredCheck;
import dev.assay.engine.yaml.YamlNode.Entry;
import dev.assay.engine.yaml.YamlNode.Mapping;
import dev.assay.engine.yaml.YamlNode.Scalar;
import dev.assay.engine.yaml.YamlWriter;
import java.util.ArrayList;
import java.util.List;

/** Puts one check together, and makes sure that the engine will take it. */
final class CheckText {
    private final Table table;
    private final String line;
    private final List<Entry> keys = new ArrayList<>();

    CheckText(Table table, String line) {
        this.table = table;
        this.line = line;
    }

    /** Adds a key, unless its value is empty. */
    CheckText with(String key, String value) {
        if (!value.isEmpty()) {
            keys.add(Entry.of(key, Scalar.plain(value)));
        }
        return this;
    }

    CheckText withFilter(String condition) {
        if (!condition.isEmpty()) {
            admit(() -> SqlGuard.expression(condition, table.syntax()));
            keys.add(Entry.of("filter", Scalar.string(condition)));
        }
        return this;
    }

    CheckText withQuery(String key, String query) {
        admit(() -> SqlGuard.query(query, table.syntax()));
        return with(key, query);
    }

    String write() {
        String text = YamlWriter.write(
                keys.isEmpty() ? Scalar.plain(line) : Mapping.of(List.of(Entry.of(line, Mapping.of(keys)))));
        if (text.contains("${")) {
            throw new Unconvertible("it holds '${', which Assay would take for a variable");
        }
        StoredCheck.Inspection inspection = StoredCheck.inspect(
                text, table.dataset().getDbName(), table.dataset().getTableName());
        if (!inspection.valid()) {
            throw new Unconvertible(inspection.errors().get(0).message());
        }
        return text;
    }

    private static void admit(Runnable guard) {
        try {
            guard.run();
        } catch (RefusedSqlException e) {
            throw new Unconvertible(e.getMessage());
        }
    }
}
