package dev.assay.engine.sodacl;

import dev.assay.engine.check.Difference;
import dev.assay.engine.check.GroupRules;
import dev.assay.engine.check.SchemaRules;
import dev.assay.engine.yaml.Fields;
import dev.assay.engine.yaml.Hints;
import dev.assay.engine.yaml.YamlNode;
import dev.assay.engine.yaml.YamlNode.Entry;
import dev.assay.engine.yaml.YamlNode.Scalar;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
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
    private static final String SCHEMA_CHANGES = "when schema changes";
    private static final String GROUP_CHANGES = "when groups change";
    private static final String ANY = "any";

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
        write(keys, SCHEMA_CHANGES, "column", rules.changes(), Difference.OF_COLUMNS);
        return keys;
    }

    static Keys write(GroupRules rules) {
        Keys keys = new Keys();
        keys.texts(REQUIRED_GROUPS, rules.required());
        keys.texts(FORBIDDEN_GROUPS, rules.forbidden());
        write(keys, GROUP_CHANGES, "group", rules.changes(), Difference.OF_GROUPS);
        return keys;
    }

    private static Keys types(Map<String, String> types) {
        Keys keys = new Keys();
        types.forEach((column, type) -> keys.add(column, type.isEmpty() ? Scalar.plain("") : Scalar.string(type)));
        return keys;
    }

    private static SchemaRules schema(Fields keys) {

        SchemaRules rules = new SchemaRules(
                keys.texts(REQUIRED),
                keys.texts(FORBIDDEN),
                byColumn(keys, TYPES, type -> type.asText("A column's type")),
                byColumn(keys, INDEXES, index -> index.asInteger("A column's index", 0, Integer.MAX_VALUE)),
                byColumn(keys, EXACTLY, type -> type.isNull() ? "" : type.asText("A column's type")),
                keys.texts(OPTIONAL),
                changes(keys, SCHEMA_CHANGES, "column", Difference.OF_COLUMNS));
        keys.refuseOthers();
        if (rules.exactly().isEmpty() && !rules.optional().isEmpty()) {
            throw keys.require(OPTIONAL).error("'" + OPTIONAL + "' needs '" + EXACTLY + "' beside it");
        }
        return rules;
    }

    private static GroupRules groups(Fields keys) {

        GroupRules rules = new GroupRules(
                keys.texts(REQUIRED_GROUPS),
                keys.texts(FORBIDDEN_GROUPS),
                changes(keys, GROUP_CHANGES, "group", Difference.OF_GROUPS));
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

    /** Reads {@code any}, one difference such as {@code column add}, or a list of them. */
    private static List<Difference> changes(Fields keys, String key, String noun, List<Difference> all) {
        List<YamlNode> items = keys.get(key)
                .map(node -> node instanceof Scalar ? List.of(node) : node.asList("'" + key + "'"))
                .orElse(List.of());
        List<String> known = spell(noun, all);
        List<Difference> changes = new ArrayList<>();
        for (YamlNode item : items) {
            String text = item.asText("'" + key + "'").strip().toLowerCase(Locale.ROOT);
            if (text.equals(ANY)) {
                changes.addAll(all);
            } else if (known.contains(text)) {
                changes.add(all.get(known.indexOf(text)));
            } else {
                throw item.error("Unknown change " + Hints.quote(text) + ". Write 'any', or list some of: "
                        + String.join(", ", known));
            }
        }
        return changes;
    }

    private static void write(Keys keys, String key, String noun, List<Difference> changes, List<Difference> all) {
        if (changes.equals(all)) {
            keys.text(key, ANY);
        } else {
            keys.texts(key, spell(noun, changes));
        }
    }

    private static List<String> spell(String noun, List<Difference> changes) {
        return changes.stream().map(change -> noun + " " + change.text()).toList();
    }
}
