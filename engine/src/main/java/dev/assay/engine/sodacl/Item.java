package dev.assay.engine.sodacl;

import dev.assay.engine.yaml.Fields;
import dev.assay.engine.yaml.Hints;
import dev.assay.engine.yaml.YamlNode;
import dev.assay.engine.yaml.YamlNode.Entry;
import dev.assay.engine.yaml.YamlNode.Mapping;
import dev.assay.engine.yaml.YamlNode.Scalar;
import java.util.ArrayList;
import java.util.List;

/** One item of a list of checks as it was written: its line, and the keys under it. */
record Item(Scalar line, YamlNode keys) {
    static Item of(YamlNode node) {
        if (node instanceof Scalar line && !line.isNull()) {
            return new Item(line, Mapping.of(List.of()));
        }
        if (!(node instanceof Mapping mapping) || mapping.entries().isEmpty()) {
            throw node.error("Expected a check, such as 'row_count > 0'");
        }
        List<Entry> entries = mapping.entries();
        if (entries.size() > 1) {
            Scalar second = entries.get(1).key();
            throw second.error(Hints.quote(second.text()) + " lines up with the check above it. Indent a check's keys"
                    + " further, and start each check with '- '");
        }
        return new Item(entries.get(0).key(), entries.get(0).value());
    }

    Fields fields() {
        return keys.isNull()
                        || (keys instanceof Mapping mapping && mapping.entries().isEmpty())
                ? new Mapping(List.of(), line.location()).asFields("This check")
                : keys.asFields("This check");
    }

    /** A copy in which {@code key} has this value, in its old place or at the end. */
    Item with(String key, YamlNode value) {
        List<Entry> entries = new ArrayList<>(fields().entries());
        int index = entries.stream().map(entry -> entry.key().text()).toList().indexOf(key);
        if (index < 0) {
            entries.add(Entry.of(key, value));
        } else {
            entries.set(index, Entry.of(key, value));
        }
        return new Item(line, Mapping.of(entries));
    }

    YamlNode node() {
        return fields().entries().isEmpty() ? line : Mapping.of(List.of(new Entry(line, keys)));
    }

    void refuseWhatIsNotRun() {
        Cursor words = new Cursor(line);
        if (words.sees("distribution_difference (")) {
            throw line.error("Assay does not run 'distribution_difference' checks, which compare with earlier scans");
        }
        if (words.sees("$") && !words.sees("${")) {
            throw line.error("Assay does not run check templates");
        }
    }

    /** The name of a check that was given none. */
    String lineAndZones() {
        StringBuilder name = new StringBuilder(line.text().strip());
        for (String zone : List.of("warn", "fail")) {
            if (fields().get(zone).orElse(null) instanceof Scalar condition) {
                name.append(' ')
                        .append(zone)
                        .append(' ')
                        .append(condition.text().strip());
            }
        }
        return name.toString();
    }
}
