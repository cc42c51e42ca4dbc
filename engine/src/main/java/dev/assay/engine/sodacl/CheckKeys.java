package dev.assay.engine.sodacl;

import dev.assay.engine.check.Check;
import dev.assay.engine.check.Identifier;
import dev.assay.engine.check.Sampling;
import dev.assay.engine.yaml.Fields;
import dev.assay.engine.yaml.YamlNode;
import dev.assay.engine.yaml.YamlNode.Entry;
import dev.assay.engine.yaml.YamlNode.Scalar;
import dev.assay.engine.yaml.YamlNode.Sequence;
import dev.assay.engine.yaml.YamlWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The keys under one check, with the readers that several kinds of check share. */
record CheckKeys(Fields fields, SourceFile file) {
    // A section's attributes are copied to each of its checks.
    private static final int MAX_ATTRIBUTES = 2000;

    Optional<String> sql(String key) {
        return fields.get(key).map(node -> sql(node, key));
    }

    static String sql(YamlNode node, String key) {
        String sql = node.asText("'" + key + "'").strip();
        if (sql.isEmpty()) {
            throw node.error("'" + key + "' has no value");
        }
        return sql;
    }

    /** The SQL under {@code PREFIX query}, or in the file named under {@code PREFIX sql_file}. */
    Optional<String> sqlOrFile(String prefix) {
        String fileKey = prefix + " sql_file";
        return sql(prefix + " query")
                .or(() -> fields.get(fileKey).map(path -> sql(file.sql(path.asScalar("'" + fileKey + "'")), fileKey)));
    }

    List<Identifier> columns(String key) {
        return fields.get(key).map(list -> list.asList("'" + key + "'")).orElse(List.of()).stream()
                .map(item -> column(item.asScalar("A column")))
                .toList();
    }

    /** A column that is a whole value, and so needs no quotes of its own unless its letter case must be exact. */
    static Identifier column(Scalar value) {
        String text = value.text().strip();
        if (!text.isEmpty() && !text.startsWith("\"") && !text.startsWith("`")) {
            return Identifier.bare(text);
        }
        Cursor cursor = new Cursor(value);
        Identifier column = cursor.identifier("a column");
        cursor.expectEnd(" after the column");
        return column;
    }

    Sampling sampling() {
        Integer limit = fields.integer("samples limit", 0, Integer.MAX_VALUE).orElse(null);
        return new Sampling(
                fields.bool("collect failed rows").orElse(true) ? limit : Integer.valueOf(0),
                columns("samples columns"),
                sqlOrFile("failed rows").orElse(null));
    }

    Check.Labels labels(Map<String, String> sectionAttributes) {
        Map<String, String> attributes = new LinkedHashMap<>();
        fields.get("attributes").ifPresent(node -> attributes.putAll(attributes(node)));
        attributes.putAll(sectionAttributes);
        return new Check.Labels(label("name"), label("identity"), attributes);
    }

    static Map<String, String> attributes(YamlNode node) {
        if (YamlWriter.write(node).length() > MAX_ATTRIBUTES) {
            throw node.error("Attributes are limited to " + MAX_ATTRIBUTES + " characters");
        }
        Map<String, String> attributes = new LinkedHashMap<>();
        for (Entry entry : node.asFields("'attributes'").entries()) {
            List<YamlNode> values = entry.value() instanceof Sequence list ? list.items() : List.of(entry.value());
            attributes.put(
                    entry.key().text(),
                    values.stream()
                            .map(value -> value.isNull() ? "" : value.asText("An attribute"))
                            .collect(Collectors.joining(", ")));
        }
        return attributes;
    }

    private @Nullable String label(String key) {
        return fields.get(key)
                .filter(node -> !node.isNull())
                .map(node -> node.asText("'" + key + "'").strip())
                .filter(text -> !text.isEmpty())
                .orElse(null);
    }
}
