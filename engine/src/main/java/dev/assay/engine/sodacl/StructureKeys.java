package dev.assay.engine.sodacl;

import dev.assay.engine.check.GroupRules;
import dev.assay.engine.check.SchemaRules;
import dev.assay.engine.yaml.Fields;
import dev.assay.engine.yaml.YamlNode;
import dev.assay.engine.yaml.YamlNode.Entry;
import dev.assay.engine.yaml.YamlNode.Scalar;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The rules under {@code warn} and {@code fail} of the two kinds of check that have no value. */
final class StructureKeys {
    private static final String REQUIRED = "when required column missing";
    private static final String FORBIDDEN = "when forbidden column present";
    private static final String TYPES = "when wrong column type";
    private static final String INDEXES = "when wrong column index";
    private static final String EXACTLY = "when mismatching columns";
    private static final String OPTIONAL = "with optional columns";
    private static final String REQUIRED_GROUPS = "when required group missing";
    private static final String FORBIDDEN_GROUPS = "when forbidden group present";

    private StructureKeys() {}

    static SchemaRules schema(Fields check, String zone) {
        return check.get(zone)
                .map(node -> schema(node.asFields("'" + zone + "'")))
                .orElse(SchemaRules.NONE);
    }

    static GroupRules groups(Fields check, String zone) {
        return check.get(zone)
                .map(node -> groups(node.asFields("'" + zone + "'")))
                .orElse(GroupRules.NONE);
    }

    static Keys write(SchemaRules rules) {
        Keys keys = new Keys();
        keys.texts(REQUIRED, rules.required());
        keys.texts(FORBIDDEN, rules.forbidden());
        keys.map(TYPES, types(rules.types()));
        Keys indexes = new Keys();
        rules.indexes().forEach(indexes::number);
        keys.map(INDEXES, indexes);
        keys.map(EXACTLY, types(rules.exactly()));
        keys.texts(OPTIONAL, rules.optional());
        return keys;
    }

    static Keys write(GroupRules rules) {
        Keys keys = new Keys();
        keys.texts(REQUIRED_GROUPS, rules.required());
        keys.texts(FORBIDDEN_GROUPS, rules.forbidden());
        return keys;
    }

    private static Keys types(Map<String, String> types) {
        Keys keys = new Keys();
        types.forEach((column, type) -> keys.add(column, type.isEmpty() ? Scalar.plain("") : Scalar.string(type)));
        return keys;
    }

    private static SchemaRules schema(Fields keys) {
        refuseHistory(keys, "when schema changes");
        SchemaRules rules = new SchemaRules(
                keys.texts(REQUIRED),
                keys.texts(FORBIDDEN),
                byColumn(keys, TYPES, type -> type.asText("A column's type")),
                byColumn(keys, INDEXES, index -> index.asInteger("A column's index", 0, Integer.MAX_VALUE)),
                byColumn(keys, EXACTLY, type -> type.isNull() ? "" : type.asText("A column's type")),
                keys.texts(OPTIONAL));
        keys.refuseOthers();
        if (rules.exactly().isEmpty() && !rules.optional().isEmpty()) {
            throw keys.require(OPTIONAL).error("'" + OPTIONAL + "' needs '" + EXACTLY + "' beside it");
        }
        return rules;
    }

    private static GroupRules groups(Fields keys) {
        refuseHistory(keys, "when groups change");
        GroupRules rules = new GroupRules(keys.texts(REQUIRED_GROUPS), keys.texts(FORBIDDEN_GROUPS));
        keys.refuseOthers();
        return rules;
    }

    private static <T> Map<String, T> byColumn(Fields keys, String key, Function<YamlNode, T> reader) {
        Map<String, T> values = new LinkedHashMap<>();
        for (Entry entry : keys.get(key)
                .map(node -> node.asFields("'" + key + "'").entries())
                .orElse(List.of())) {
            values.put(entry.key().text(), reader.apply(entry.value()));
        }
        return values;
    }

    private static void refuseHistory(Fields keys, String key) {
        for (Entry entry : keys.entries()) {
            if (entry.key().text().equals(key)) {
                throw entry.key().error("Assay does not run '" + key + "', which compares with earlier scans");
            }
        }
    }
}
