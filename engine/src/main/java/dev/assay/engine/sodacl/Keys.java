package dev.assay.engine.sodacl;

import dev.assay.engine.check.Condition;
import dev.assay.engine.check.Threshold;
import dev.assay.engine.yaml.YamlNode;
import dev.assay.engine.yaml.YamlNode.Entry;
import dev.assay.engine.yaml.YamlNode.Mapping;
import dev.assay.engine.yaml.YamlNode.Scalar;
import dev.assay.engine.yaml.YamlNode.Sequence;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;

/** Collects the keys of a map that is being printed. A key without a value is left out. */
final class Keys {
    private final List<Entry> entries = new ArrayList<>();

    void add(String key, YamlNode value) {
        entries.add(Entry.of(key, value));
    }

    void text(String key, @Nullable String value) {
        if (value != null) {
            add(key, Scalar.string(value));
        }
    }

    void number(String key, @Nullable Number value) {
        if (value != null) {
            add(key, Scalar.plain(value instanceof BigDecimal decimal ? decimal.toPlainString() : value.toString()));
        }
    }

    void list(String key, List<Scalar> items) {
        if (!items.isEmpty()) {
            add(key, Sequence.inline(items));
        }
    }

    void texts(String key, List<String> items) {
        list(key, items.stream().map(Scalar::string).toList());
    }

    void map(String key, Keys nested) {
        if (!nested.entries.isEmpty()) {
            add(key, nested.node());
        }
    }

    void zones(Threshold threshold, DoubleFunction<String> spelling) {
        Condition warn = threshold.warn();
        Condition fail = threshold.fail();
        text("warn", warn == null ? null : "when " + warn.text(spelling));
        text("fail", fail == null ? null : "when " + fail.text(spelling));
    }

    Mapping node() {
        return Mapping.of(entries);
    }

    /** A check: its line alone, or with these keys under it. */
    YamlNode under(String line) {
        return entries.isEmpty() ? Scalar.string(line) : Mapping.of(List.of(Entry.of(line, node())));
    }
}
