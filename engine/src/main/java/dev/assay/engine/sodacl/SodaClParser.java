package dev.assay.engine.sodacl;

import dev.assay.engine.check.Check;
import dev.assay.engine.check.ColumnDefaults;
import dev.assay.engine.check.Dataset;
import dev.assay.engine.check.ForEach;
import dev.assay.engine.check.Suite;
import dev.assay.engine.check.TableName;
import dev.assay.engine.yaml.Fields;
import dev.assay.engine.yaml.Hints;
import dev.assay.engine.yaml.InvalidInput;
import dev.assay.engine.yaml.Problem;
import dev.assay.engine.yaml.YamlNode;
import dev.assay.engine.yaml.YamlNode.Entry;
import dev.assay.engine.yaml.YamlNode.Mapping;
import dev.assay.engine.yaml.YamlNode.Scalar;
import dev.assay.engine.yaml.YamlNode.Sequence;
import dev.assay.engine.yaml.YamlReader;
import dev.assay.engine.yaml.YamlWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads SodaCL files into one suite. Variables and column configurations carry across files; filters do not. */
public final class SodaClParser {
    /** The most checks in one suite, broken ones included. The same limit holds for its other entries. */
    public static final int MAX_CHECKS = 10_000;

    private static final int MAX_PATTERNS = 1000;
    private static final int MAX_HEADER = 1024;

    private final List<Written> written = new ArrayList<>();
    private final List<ForEach> forEach = new ArrayList<>();
    private final List<Configured> configurations = new ArrayList<>();
    private final List<Entry> definitions = new ArrayList<>();
    private final Set<Problem> errors = new LinkedHashSet<>();
    private final Set<Problem> warnings = new LinkedHashSet<>();
    private final Scope scope;
    private SourceFile file;
    private int checkCount;
    private int otherCount;
    private int patternCount;

    public SodaClParser(Variables variables) {
        scope = new Scope(variables, warnings::add);
        file = new SourceFile(scope, warnings::add, null);
    }

    /** Parses one text that is no file on this machine. */
    public static Parsed parse(String text, Variables variables) {
        SodaClParser parser = new SodaClParser(variables);
        parser.attempt(() -> parser.sections(YamlReader.read("", text)));
        return parser.result();
    }

    /** Adds a file, whose checks may name SQL files beside it. */
    public void add(Path path) {
        file = new SourceFile(scope, warnings::add, path);
        attempt(() -> sections(YamlReader.read(path)));
    }

    /** Adds a file that has been read already. */
    void add(Path path, YamlNode root) {
        file = new SourceFile(scope, warnings::add, path);
        attempt(() -> sections(root));
    }

    public Parsed result() {
        List<Check> checks = written.stream()
                .filter(check -> check.forEach() == null)
                .map(Written::check)
                .toList();
        List<ColumnDefaults> defaults =
                configurations.stream().map(Configured::defaults).toList();
        return new Parsed(new Suite(checks, forEach, defaults), inOrder(errors), inOrder(warnings));
    }

    /** Reads a whole file or, where the text has no sections, checks that stand bare. */
    void addWholeOrBare(String text) {
        attempt(() -> {
            YamlNode root = YamlReader.read("", text);
            if (root instanceof Mapping map && map.entries().stream().limit(1).anyMatch(Sections::isSection)) {
                sections(root);
            } else if (!root.isNull()) {
                checks(root instanceof Sequence ? root : Sequence.block(List.of(root)), null, null, "");
            }
        });
    }

    List<Written> written() {
        return written;
    }

    SourceFile file() {
        return file;
    }

    List<Entry> definitions() {
        return definitions;
    }

    List<Configured> configurations() {
        return configurations;
    }

    private void sections(YamlNode root) {
        if (root.isNull()) {
            file.notice(root, "This file is empty");
            return;
        }
        if (!(root instanceof Mapping sections)) {
            String hint = root instanceof Scalar text ? Hints.punctuation(text.text()) : "";
            throw root.error("A SodaCL file starts with a section such as 'checks for orders:'" + hint);
        }
        // Variables and filters serve the whole file, wherever they stand in it.
        for (int pass = 0; pass < 3; pass++) {
            for (Entry section : sections.entries()) {
                String header = section.key().text();
                if (pass == (header.strip().equals("variables") ? 0 : header.startsWith("filter") ? 1 : 2)) {
                    attempt(() -> section(section));
                }
            }
        }
    }

    private void section(Entry section) {
        countOther(section.key());
        if (section.key().text().length() > MAX_HEADER) {
            throw section.key().error("This header is longer than the limit of " + MAX_HEADER + " characters");
        }
        Cursor header = new Cursor(scope.fill(section.key()));
        YamlNode body = section.value();
        if (header.accept("variables")) {
            header.expectEnd(" after 'variables'");
            body.asFields("'variables'").entries().forEach(variable -> attempt(() -> define(variable)));
        } else if (header.accept("filter")) {
            filter(header, section);
        } else if (header.accept("checks for")) {
            Dataset dataset = file.dataset(header);
            header.expectEnd(". Put a table's name in double quotes if it holds a space");
            checks(body, section.key(), dataset, "");
        } else if (header.rest().strip().equals("checks")) {
            checks(body, section.key(), null, "");
        } else if (header.accept("configurations for")) {
            TableName table = header.table();
            header.expectEnd(" after the table");
            body.asFields("This section").entries().forEach(key -> attempt(() -> configure(table, key)));
        } else if (header.accept("for each dataset") || header.accept("for each table")) {
            forEach(header, section);
        } else {
            Sections.passOver(header, section.key(), file);
        }
    }

    private void define(Entry variable) {
        countOther(variable.key());
        scope.define(variable);
        definitions.add(variable);
    }

    private void filter(Cursor header, Entry section) {
        TableName table = header.table();
        String name = header.filterName().orElseThrow(() -> header.expected("the filter's name, as in [daily]"));
        header.expectEnd(" after the filter's name");
        Dataset.Filter filter = null;
        try {
            Fields keys = section.value().mapScalars(scope::fill).asFields("A filter");
            String where = CheckKeys.sql(keys.require("where"), "where");
            keys.refuseOthers();
            filter = new Dataset.Filter(name, where);
        } finally {
            file.declare(name, new SourceFile.FilterSection(table, filter, section));
        }
    }

    private void configure(TableName table, Entry written) {
        countOther(written.key());
        configurations.add(Configured.read(table, written, scope));
    }

    private void forEach(Cursor header, Entry section) {
        String variable = header.identifier("a name for the table, as in 'for each dataset T'")
                .name();
        header.expectEnd(" after the name");
        if (!variable.matches(Scope.NAME)) {
            throw section.key().error(Hints.quote(variable) + " cannot name a variable: use letters, digits and _");
        }
        Fields keys = section.value().asFields("This section");
        TablePatterns patterns = new TablePatterns(keys, scope);
        patternCount += patterns.size();
        if (patternCount > MAX_PATTERNS) {
            throw section.key().error("There are more than the limit of " + MAX_PATTERNS + " patterns of datasets");
        }
        YamlNode list = keys.require("checks");
        keys.refuseOthers();
        int first = written.size();
        attempt(() -> checks(list, section.key(), null, variable));
        List<Check> checks = written.subList(first, written.size()).stream()
                .map(Written::check)
                .toList();
        forEach.add(patterns.section(variable, checks, section.key().location()));
    }

    private void checks(YamlNode list, @Nullable Scalar header, @Nullable Dataset dataset, String tableVariable) {
        if (list.isNull()) {
            throw list.error("This section has no checks. Start each with '- ' on a line under it");
        }
        YamlNode attributes = null;
        for (YamlNode node :
                list instanceof Sequence sequence ? sequence.items() : list.asList("The checks of a section")) {
            if (++checkCount > MAX_CHECKS) {
                throw limitReached(node, "checks");
            }
            try {
                Item item = Item.of(node);
                if (item.line().text().equals("attributes")) {
                    CheckKeys.attributes(item.keys());
                    attributes = item.keys();
                } else {
                    Check check = check(item, header, dataset, attributes, tableVariable);
                    written.add(new Written(
                            check, item, header, attributes, tableVariable.isEmpty() ? null : forEach.size()));
                }
            } catch (InvalidInput e) {
                errors.add(e.problem());
            }
        }
    }

    private Check check(
            Item item,
            @Nullable Scalar header,
            @Nullable Dataset dataset,
            @Nullable YamlNode attributes,
            String tableVariable) {
        UnaryOperator<Scalar> fill = scalar -> scope.fill(scalar, tableVariable);
        YamlNode definition = header == null
                ? item.node()
                : Mapping.of(List.of(new Entry(header, Sequence.block(List.of(item.node())))));
        Check check = new CheckReader(
                        new Item(fill.apply(item.line()), item.keys().mapScalars(fill)), file)
                .read(
                        dataset,
                        attributes == null ? Map.of() : CheckKeys.attributes(attributes.mapScalars(fill)),
                        YamlWriter.write(definition));
        if (header != null && dataset == null && tableVariable.isEmpty() && !CheckReader.isQuery(check.assertion())) {
            throw item.line().error("This check needs a table. Move it under 'checks for TABLE:'");
        }
        return check;
    }

    private void countOther(YamlNode place) {
        if (++otherCount > MAX_CHECKS) {
            throw limitReached(place, "sections, variables and configurations");
        }
    }

    private static InvalidInput limitReached(YamlNode place, String what) {
        return place.error(
                "There are more than the limit of " + MAX_CHECKS + " " + what + ". Nothing from here on is read");
    }

    private void attempt(Runnable step) {
        if (checkCount > MAX_CHECKS || otherCount > MAX_CHECKS) {
            return;
        }
        try {
            step.run();
        } catch (InvalidInput e) {
            errors.add(e.problem());
        }
    }

    private static List<Problem> inOrder(Set<Problem> problems) {
        return problems.stream()
                .sorted(Comparator.comparing(
                                (Problem problem) -> problem.location().file())
                        .thenComparingInt(problem -> problem.location().line()))
                .toList();
    }
}
