package dev.assay.engine.sodacl;

import dev.assay.engine.check.Check;
import dev.assay.engine.check.ForEach;
import dev.assay.engine.check.Location;
import dev.assay.engine.check.Suite;
import dev.assay.engine.yaml.InvalidInput;
import dev.assay.engine.yaml.Problem;
import dev.assay.engine.yaml.TextDecoder;
import dev.assay.engine.yaml.YamlNode;
import dev.assay.engine.yaml.YamlNode.Entry;
import dev.assay.engine.yaml.YamlNode.Mapping;
import dev.assay.engine.yaml.YamlNode.Scalar;
import dev.assay.engine.yaml.YamlNode.Sequence;
import dev.assay.engine.yaml.YamlReader;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Turns the files of one scan into stored checks. As in a scan, variables and column configurations carry across files.
 * Each check takes along its filter, its SQL file and the values of its variables, but for those that a run sets.
 */
public final class ScanFiles {
    private static final int MAX_CHECKS = 100_000;
    private static final long MAX_CHARACTERS = 32 << 20;
    private static final String SQL_FILE = " sql_file";
    private static final Pattern ENV_VAR =
            Pattern.compile("\\$\\{\\s*env_var\\(\\s*['\"](" + Scope.NAME + ")['\"]\\s*\\)\\s*}");

    /** A check as a scan has it, with a made-up run's times, and as it is to be stored. */
    public record Stored(Check check, String name, String checkYml) {}

    /**
     * The checks that have no error, and the problems of the rest.
     *
     * @param fromEnvironment the names of the environment's variables whose values the checks now hold
     */
    public record Split(
            List<Stored> checks, List<Problem> errors, List<Problem> warnings, Set<String> fromEnvironment) {}

    /** What one file added to the parser. */
    private record Added(SourceFile file, int firstCheck, int endOfChecks, int endOfDefinitions) {}

    private final Map<String, String> ofRun = valuesOfAnyRun();
    private final Map<String, String> environment;
    private final SodaClParser parser;
    private final List<Stored> checks = new ArrayList<>();
    private final List<Problem> errors = new ArrayList<>();
    private final Set<String> fromEnvironment = new TreeSet<>();
    private long characters;

    private ScanFiles(Map<String, String> environment) {
        this.environment = new TreeMap<>(environment);
        this.environment.keySet().removeAll(ofRun.keySet());
        this.parser = new SodaClParser(Variables.forScan(this.environment, ofRun, Instant.EPOCH));
    }

    /** Whether each run sets this variable itself, so that a value from outside has no effect. */
    public static boolean isSetByRuns(String variable) {
        return valuesOfAnyRun().containsKey(variable);
    }

    /**
     * Reads the files in order.
     *
     * @param given as by {@code -v}; a value may itself use the variables of a run
     * @param source the data source, and {@code tables} its tables, which {@code for each} sections are matched with
     */
    public static Split split(
            List<Path> files,
            Map<String, String> environment,
            Map<String, String> given,
            String source,
            List<String> tables) {
        ScanFiles scan = new ScanFiles(environment);
        scan.define(given);
        List<Added> added = files.stream().map(scan::add).toList();
        Parsed parsed = scan.parser.result();
        scan.errors.addAll(parsed.errors());
        try {
            added.forEach(file -> scan.cut(file, parsed.suite(), source, tables));
        } catch (InvalidInput e) {
            scan.errors.add(e.problem());
        }
        return new Split(
                List.copyOf(scan.checks),
                List.copyOf(scan.errors),
                parsed.warnings(),
                Set.copyOf(scan.fromEnvironment));
    }

    private static Map<String, String> valuesOfAnyRun() {
        Variables run = Variables.ofAnyRun();
        Map<String, String> values = new HashMap<>(run.given());
        run.times().forEach((name, time) -> values.put(name, time.text()));
        return values;
    }

    private void define(Map<String, String> given) {
        Location place = new Location("-v", 1, 1);
        List<Entry> variables = given.entrySet().stream()
                .filter(variable -> !ofRun.containsKey(variable.getKey()))
                .map(variable ->
                        new Entry(new Scalar(variable.getKey(), true, place), Scalar.string(variable.getValue())))
                .toList();
        parser.add(Path.of(place.file()), Mapping.of(List.of(Entry.of("variables", Mapping.of(variables)))));
    }

    private Added add(Path file) {
        int first = parser.written().size();
        try {
            parser.add(file, standingAlone(YamlReader.read(file), file));
        } catch (InvalidInput e) {
            errors.add(e.problem());
        }
        return new Added(
                parser.file(),
                first,
                parser.written().size(),
                parser.definitions().size());
    }

    private void cut(Added file, Suite suite, String source, List<String> tables) {
        Excerpts excerpts = new Excerpts(parser, suite, file.file(), definitions(file));
        for (Written written : parser.written().subList(file.firstCheck(), file.endOfChecks())) {
            Integer index = written.forEach();
            if (index == null) {
                keep(written.check(), excerpts.of(written));
                continue;
            }
            ForEach section = suite.forEach().get(index);
            ForEach alone =
                    new ForEach(section.variable(), List.of(), List.of(), List.of(written.check()), section.location());
            List<String> matched = tables.stream()
                    .filter(table -> section.matches(source, table))
                    .toList();
            matched.forEach(table -> keep(suite.expand(alone, table).get(0), excerpts.of(written, table)));
            if (matched.isEmpty()) {
                errors.add(new Problem(written.check().location(), "Its 'for each' matches no table of " + source));
            }
        }
    }

    // Each name once, as a scan ranks them: the environment, then the latest file, then the command line.
    private List<Entry> definitions(Added file) {
        Map<String, Entry> byName = new LinkedHashMap<>();
        environment.forEach((name, value) -> byName.put(name, Entry.of(name, Scalar.string(value))));
        for (Entry definition : parser.definitions().subList(0, file.endOfDefinitions())) {
            String name = definition.key().text();
            if (!environment.containsKey(name)) {
                byName.remove(name);
                byName.put(name, definition);
            }
        }
        return List.copyOf(byName.values());
    }

    private void keep(Check check, Excerpts.Excerpt excerpt) {
        characters += excerpt.checkYml().length();
        if (checks.size() == MAX_CHECKS || characters > MAX_CHARACTERS) {
            throw new InvalidInput(
                    check.location(),
                    "The files make more than the limit of " + MAX_CHECKS + " checks or 32 MiB. The rest is left out");
        }
        StoredCheck.Inspection inspection = StoredCheck.inspect(excerpt.checkYml());
        inspection.errors().forEach(problem -> errors.add(new Problem(check.location(), problem.message())));
        if (inspection.valid()) {
            checks.add(new Stored(check, inspection.name(), excerpt.checkYml()));
            Stream.concat(Scope.namesIn(excerpt.checkYml()).stream(), Scope.clockOf(check.assertion()).stream())
                    .filter(environment::containsKey)
                    .forEach(fromEnvironment::add);
        }
    }

    /** With the text of each SQL file in place of its name, and each variable in its plain spelling. */
    private static YamlNode standingAlone(YamlNode node, Path file) {
        if (node instanceof Sequence list) {
            return new Sequence(
                    list.items().stream().map(item -> standingAlone(item, file)).toList(),
                    list.flow(),
                    list.location());
        }
        if (node instanceof Mapping map) {
            return new Mapping(
                    map.entries().stream()
                            .map(entry -> withSql(entry, file))
                            .map(entry -> new Entry(plainVariables(entry.key()), standingAlone(entry.value(), file)))
                            .toList(),
                    map.location());
        }
        return node.mapScalars(ScanFiles::plainVariables);
    }

    private static Scalar plainVariables(Scalar scalar) {
        return scalar.withText(ENV_VAR.matcher(scalar.text()).replaceAll("\\${$1}"));
    }

    private static Entry withSql(Entry entry, Path file) {
        String key = entry.key().text();
        if (!key.endsWith(SQL_FILE) || !(entry.value() instanceof Scalar name)) {
            return entry;
        }
        try {
            return new Entry(
                    entry.key().withText(key.substring(0, key.length() - SQL_FILE.length()) + " query"),
                    new Scalar(TextDecoder.read(file.resolveSibling(name.text().strip())), false, name.location()));
        } catch (InvalidInput | InvalidPathException e) {
            // The parser meets the same failure, and lays it on this check alone.
            return entry;
        }
    }
}
