package dev.assay.engine.sodacl;

import dev.assay.engine.check.ColumnDefaults;
import dev.assay.engine.check.Identifier;
import dev.assay.engine.check.TableName;
import dev.assay.engine.check.ValueRules;
import dev.assay.engine.yaml.Fields;
import dev.assay.engine.yaml.YamlNode.Entry;
import dev.assay.engine.yaml.YamlNode.Mapping;
import dev.assay.engine.yaml.YamlNode.Scalar;
import java.util.List;

/**
 * One key of a {@code configurations for} section.
 *
 * @param asCheckKey as it would stand under a check: without its column, and with its variables not filled in
 */
record Configured(ColumnDefaults defaults, Entry asCheckKey) {
    private static final String FOR = " for ";

    static Configured read(TableName table, Entry written, Scope scope) {
        Entry entry = written.mapScalars(scope::fill);
        String text = entry.key().text();
        int split = text.indexOf(FOR);
        if (split < 0) {
            throw entry.key().error("Expected a key and its column, as in 'missing values for email'");
        }
        Scalar key = entry.key().withText(text.substring(0, split).strip());
        Fields keys = Mapping.of(List.of(new Entry(key, entry.value()))).asFields("This section");
        ValueRules rules = RuleKeys.read(keys);
        keys.refuseOthers();
        Identifier column = CheckKeys.column(key.withText(text.substring(split + FOR.length())));
        return new Configured(new ColumnDefaults(table, column, rules), new Entry(key, written.value()));
    }
}
