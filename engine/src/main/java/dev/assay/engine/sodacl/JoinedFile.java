package dev.assay.engine.sodacl;

import dev.assay.engine.check.Assertion;
import dev.assay.engine.check.Dataset;
import dev.assay.engine.check.TableName;
import dev.assay.engine.yaml.YamlNode;
import dev.assay.engine.yaml.YamlNode.Entry;
import dev.assay.engine.yaml.YamlNode.Mapping;
import dev.assay.engine.yaml.YamlNode.Scalar;
import dev.assay.engine.yaml.YamlNode.Sequence;
import dev.assay.engine.yaml.YamlWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gathers stored checks into the sections of one file, and renames filters and variables that would clash. */
final class JoinedFile {
    private final Map<String, String> variables = new LinkedHashMap<>();
    private final Map<String, YamlNode> filters = new LinkedHashMap<>();
    private final Map<String, String> filterNames = new HashMap<>();
    private final Map<String, Integer> clashes = new HashMap<>();
    private final Map<String, List<YamlNode>> sections = new LinkedHashMap<>();

    /** Adds a valid check. With {@code renamed}, its stored name is written into it. */
    void add(CheckFiles.Part part, boolean renamed) {
        SodaClParser parser = new SodaClParser(Variables.ofAnyRun());
        parser.addWholeOrBare(part.checkYml());
        Scope own = new Scope(Variables.verbatim(), notice -> {});
        parser.definitions().forEach(own::define);
        Excerpts excerpts = new Excerpts(parser);
        Written written = parser.written().get(0);
        Dataset dataset = written.check().dataset();
        Item item = Item.of(excerpts.item(written, dataset).node().mapScalars(own::fill));
        if (renamed) {
            item = item.with("name", Scalar.string(part.name()));
        }
        Assertion assertion = written.check().assertion();
        if (assertion instanceof Assertion.Comparison comparison
                && comparison.other().filter() != null) {
            String name = declare(comparison.other().table(), comparison.other(), excerpts, own);
            item = replaceLast(item, "\\[[^\\[\\]]*]", name.strip());
        }
        Optional<String> clock = Scope.clockOf(assertion);
        if (clock.isPresent()) {
            item = withOwnVariable(item, clock.get(), own);
        }
        TableName table = part.table();
        String header =
                table == null ? "checks" : "checks for " + table.text() + declare(table, dataset, excerpts, own);
        sections.computeIfAbsent(header, key -> new ArrayList<>()).add(item.node());
    }

    String text() {
        Keys defined = new Keys();
        variables.forEach(defined::text);
        List<Entry> entries = new ArrayList<>();
        if (!variables.isEmpty()) {
            entries.add(Entry.of("variables", defined.node()));
        }
        filters.forEach((header, body) -> entries.add(Entry.of(header, body)));
        sections.forEach((header, items) -> entries.add(Entry.of(header, Sequence.block(items))));
        return entries.stream()
                .map(entry -> YamlWriter.write(Mapping.of(List.of(entry))))
                .collect(Collectors.joining("\n"));
    }

    /** Returns the {@code " [name]"} under which the dataset's filter now stands, or nothing if it has none. */
    private String declare(TableName table, @Nullable Dataset dataset, Excerpts excerpts, Scope own) {
        Dataset.Filter filter = dataset == null ? null : dataset.filter();
        if (filter == null) {
            return "";
        }
        YamlNode body = excerpts.filterSection(dataset).orElseThrow().value().mapScalars(own::fill);
        String stem = "filter " + table.text() + " [" + filter.name();
        return filterNames.computeIfAbsent(stem + "\n" + YamlWriter.write(body), key -> {
            String suffix = "";
            while (filters.putIfAbsent(stem + suffix + "]", body) != null) {
                suffix = "_" + (clashes.merge(stem, 1, Integer::sum) + 1);
            }
            return " [" + filter.name() + suffix + "]";
        });
    }

    // A freshness check names its variable outside ${...}, so that one cannot be written into the check.
    private Item withOwnVariable(Item item, String variable, Scope own) {
        String use = "${" + variable + "}";
        String value = own.fill(Scalar.plain(use)).text();
        if (value.equals(use)) {
            return item;
        }
        for (int number = 1; ; number++) {
            String name = variable + (number == 1 ? "" : "_" + number);
            if (variables.computeIfAbsent(name, key -> value).equals(value)) {
                return replaceLast(item, "(?<=[\\s,\"])" + Pattern.quote(variable) + "(?![\\p{L}\\p{N}_])", name);
            }
        }
    }

    private static Item replaceLast(Item item, String regex, String replacement) {
        String line = item.line().text().replaceFirst("(?s)(.*)" + regex, "$1" + Matcher.quoteReplacement(replacement));
        return new Item(item.line().withText(line), item.keys());
    }
}
