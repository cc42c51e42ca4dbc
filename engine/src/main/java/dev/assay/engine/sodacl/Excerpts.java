package dev.assay.engine.sodacl;

import dev.assay.engine.check.Assertion;
import dev.assay.engine.check.ColumnDefaults;
import dev.assay.engine.check.Dataset;
import dev.assay.engine.check.Identifier;
import dev.assay.engine.check.Metric;
import dev.assay.engine.check.Suite;
import dev.assay.engine.check.TableName;
import dev.assay.engine.yaml.YamlNode;
import dev.assay.engine.yaml.YamlNode.Entry;
import dev.assay.engine.yaml.YamlNode.Mapping;
import dev.assay.engine.yaml.YamlNode.Scalar;
import dev.assay.engine.yaml.YamlNode.Sequence;
import dev.assay.engine.yaml.YamlWriter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Cuts single checks out of a parsed file, each with what it needs of the rest. */
final class Excerpts {
    /** A check that stands alone. */
    record Excerpt(@Nullable TableName table, String checkYml) {}

    private final SodaClParser parser;
    private final Suite suite;
    private final SourceFile file;
    private final List<Entry> definitions;

    Excerpts(SodaClParser parser) {
        this(parser, parser.result().suite(), parser.file(), parser.definitions());
    }

    /** For one of several files that the parser has read, with the variables that hold in it. */
    Excerpts(SodaClParser parser, Suite suite, SourceFile file, List<Entry> definitions) {
        this.parser = parser;
        this.suite = suite;
        this.file = file;
        this.definitions = definitions;
    }

    Excerpt of(Written written) {
        Dataset dataset = written.check().dataset();
        return excerpt(written, written.header(), dataset, item(written, dataset));
    }

    /** A check of a for-each section, for one table. */
    Excerpt of(Written written, String table) {
        String variable =
                suite.forEach().get(Objects.requireNonNull(written.forEach())).variable();
        Pattern use = Pattern.compile("\\$\\{\\s*" + Pattern.quote(variable) + "\\s*}");
        Dataset dataset = Dataset.of(TableName.of(Identifier.exact(table)));
        YamlNode bound = item(written, dataset)
                .node()
                .mapScalars(scalar ->
                        scalar.withText(use.matcher(scalar.text()).replaceAll(Matcher.quoteReplacement(table))));
        return excerpt(written, Scalar.string("checks for " + dataset.text()), dataset, Item.of(bound));
    }

    /** The check with its section's attributes and its column's configurations written into it. */
    Item item(Written written, @Nullable Dataset dataset) {
        Item item = written.item();
        YamlNode attributes = written.attributes();
        if (attributes != null) {
            Map<String, Entry> merged = new LinkedHashMap<>();
            Stream.concat(item.fields().get("attributes").stream(), Stream.of(attributes))
                    .flatMap(node -> node.asFields("'attributes'").entries().stream())
                    .forEach(entry -> merged.put(entry.key().text(), entry));
            item = item.with("attributes", Mapping.of(List.copyOf(merged.values())));
        }
        Assertion assertion = written.check().assertion();
        Metric metric = assertion instanceof Assertion.Measure measure
                ? measure.metric()
                : assertion instanceof Assertion.Comparison comparison ? comparison.metric() : null;
        if (dataset != null && metric instanceof Metric.OfColumn ofColumn) {
            for (Configured configured : parser.configurations()) {
                ColumnDefaults defaults = configured.defaults();
                if (defaults.column().resembles(ofColumn.column())
                        && defaults.table().resembles(dataset.table())) {
                    item = withDefault(item, configured.asCheckKey());
                }
            }
        }
        return item;
    }

    /** The section that declares a dataset's filter. */
    Optional<Entry> filterSection(@Nullable Dataset dataset) {
        Dataset.Filter filter = dataset == null ? null : dataset.filter();
        return dataset == null || filter == null
                ? Optional.empty()
                : file.section(dataset.table(), filter.name()).map(SourceFile.FilterSection::written);
    }

    private static Item withDefault(Item item, Entry configuration) {
        String key = configuration.key().text();
        YamlNode own = item.fields().get(key).orElse(null);
        if (own instanceof Sequence first && configuration.value() instanceof Sequence second) {
            return item.with(
                    key,
                    Sequence.inline(Stream.concat(first.items().stream(), second.items().stream())
                            .toList()));
        }
        return own == null ? item.with(key, configuration.value()) : item;
    }

    private Excerpt excerpt(Written written, @Nullable Scalar header, @Nullable Dataset dataset, Item item) {
        TableName table = dataset == null ? null : dataset.table();
        if (header == null) {
            return new Excerpt(table, YamlWriter.write(item.node()));
        }
        Set<Entry> sections = new LinkedHashSet<>();
        filterSection(dataset).ifPresent(sections::add);
        if (written.check().assertion() instanceof Assertion.Comparison comparison) {
            filterSection(comparison.other()).ifPresent(sections::add);
        }
        List<Entry> whole = new ArrayList<>(sections);
        whole.add(new Entry(header, Sequence.block(List.of(item.node()))));
        List<Entry> variables = variablesOf(Mapping.of(whole), written.check().assertion());
        if (!variables.isEmpty()) {
            whole.add(0, Entry.of("variables", Mapping.of(variables)));
        }
        return new Excerpt(table, YamlWriter.write(whole.size() == 1 ? item.node() : Mapping.of(whole)));
    }

    private List<Entry> variablesOf(YamlNode node, Assertion assertion) {
        if (definitions.isEmpty()) {
            return List.of();
        }
        Set<String> needed = new HashSet<>(Scope.namesIn(YamlWriter.write(node)));
        Scope.clockOf(assertion).ifPresent(needed::add);
        // Backwards, because a value may use earlier variables.
        Deque<Entry> found = new ArrayDeque<>();
        for (int index = definitions.size() - 1; index >= 0; index--) {
            Entry definition = definitions.get(index);
            if (needed.contains(definition.key().text())) {
                found.addFirst(definition);
                needed.addAll(Scope.namesIn(definition.value().asText("A variable")));
            }
        }
        return List.copyOf(found);
    }
}
