package dev.assay.engine.sodacl;

import dev.assay.engine.check.Assertion.Funnel;
import dev.assay.engine.check.Threshold;
import dev.assay.engine.yaml.Fields;
import dev.assay.engine.yaml.Hints;
import dev.assay.engine.yaml.YamlNode;
import dev.assay.engine.yaml.YamlNode.Entry;
import dev.assay.engine.yaml.YamlNode.Mapping;
import dev.assay.engine.yaml.YamlNode.Scalar;
import dev.assay.engine.yaml.YamlNode.Sequence;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The stages of a filter interceptor. */
final class FunnelKeys {
    static final String LINE = "filter interceptor";

    private static final String FILTERS = "filters";
    private static final String CONDITION = "condition";
    private static final int MAX_NAME = 200;

    private FunnelKeys() {}

    static Funnel read(Fields check) {
        YamlNode list = check.require(FILTERS);
        List<YamlNode> items = list.asList("'" + FILTERS + "'");
        if (items.isEmpty() || items.size() > Funnel.MAX_STAGES) {
            throw list.error("A filter interceptor has from 1 to " + Funnel.MAX_STAGES + " filters");
        }
        Map<String, Funnel.Stage> stages = new LinkedHashMap<>();
        for (YamlNode item : items) {
            Funnel.Stage stage = stage(item);
            if (stages.putIfAbsent(stage.name(), stage) != null) {
                throw item.error("There is already a filter named " + Hints.quote(stage.name()));
            }
        }
        return new Funnel(List.copyOf(stages.values()));
    }

    static void write(Funnel funnel, Keys keys) {
        keys.add(
                FILTERS,
                Sequence.block(funnel.stages().stream().map(FunnelKeys::write).toList()));
    }

    private static YamlNode write(Funnel.Stage stage) {
        Threshold threshold = stage.threshold();
        Keys keys = new Keys();
        if (threshold == null) {
            keys.text(stage.name(), stage.condition());
            return keys.node();
        }
        keys.text(CONDITION, stage.condition());
        keys.zones(threshold, stage::number);
        return keys.under(stage.name());
    }

    /** Reads {@code NAME: SQL}, or {@code NAME:} with keys under it, or keys of which {@code name} is one. */
    private static Funnel.Stage stage(YamlNode item) {
        if (!(item instanceof Mapping mapping) || mapping.entries().isEmpty()) {
            throw item.error("Expected a filter's name and its SQL, as in 'id_is_not_null: id IS NOT NULL'");
        }
        if (mapping.entries().size() > 1) {
            Fields keys = item.asFields("This filter");
            return stage(keys.require("name").asScalar("'name'"), keys);
        }
        Entry entry = mapping.entries().get(0);
        return entry.value() instanceof Mapping keys
                ? stage(entry.key(), keys.asFields("This filter"))
                : new Funnel.Stage(name(entry.key()), CheckKeys.sql(entry.value(), name(entry.key())), null, false);
    }

    private static Funnel.Stage stage(Scalar name, Fields keys) {
        String condition = CheckKeys.sql(keys.require(CONDITION), CONDITION);
        Set<Boolean> percentSigns = new HashSet<>();
        Optional<Threshold> threshold = ThresholdSyntax.zones(keys, line -> {
            double number = line.number().doubleValue() + 0.0;
            boolean percent = line.accept("%");
            // No rows are no percent of them, so zero goes with either.
            if (percent || number != 0) {
                percentSigns.add(percent);
            }
            return number;
        });
        keys.refuseOthers();
        if (percentSigns.size() > 1) {
            throw name.error("This filter's limits mix rows and percentages. Write % after all of them, or none");
        }
        return new Funnel.Stage(name(name), condition, threshold.orElse(null), percentSigns.contains(true));
    }

    private static String name(Scalar written) {
        String name = written.text().strip();
        if (name.isEmpty() || name.length() > MAX_NAME) {
            throw written.error("A filter's name has from 1 to " + MAX_NAME + " characters");
        }
        return name;
    }
}
