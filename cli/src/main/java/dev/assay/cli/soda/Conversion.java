package dev.assay.cli.soda;

import dev.assay.cli.apply.Labels;
import dev.assay.cli.imports.Texts;
import dev.assay.engine.catalog.Column;
import dev.assay.engine.catalog.Table;
import dev.assay.engine.check.Location;
import dev.assay.engine.sodacl.ScanFiles;
import dev.assay.engine.yaml.InvalidInput;
import dev.assay.v1.AppliedDataset;
import dev.assay.v1.ApplyRequest;
import dev.assay.v1.Check;
import dev.assay.v1.Problem;
import dev.assay.v1.SecretName;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gathers the checks of a project by dataset, with the sources that they need. */
final class Conversion {
    // Leaves room in the limit of 255 for the number that tells two of a name apart.
    private static final int MAX_NAME = 240;
    private static final Pattern PATH = Pattern.compile("datasets\\[(\\d+)](?:\\.checks\\[(\\d+)])?");

    private record Gathered(AppliedDataset.Builder dataset, List<Location> places, Map<String, Integer> nameUses) {}

    private final ProjectSources sources;
    private final Report report;
    private final Map<String, Gathered> datasets = new TreeMap<>();
    private final Map<ConnectedSource, Set<String>> dbsBySource = new LinkedHashMap<>();
    private final Map<Location, ConnectedSource> bareComparisons = new LinkedHashMap<>();

    Conversion(ProjectSources sources, Report report) {
        this.sources = sources;
        this.report = report;
    }

    void add(ConnectedSource source, List<Path> files, Map<String, String> environment, Map<String, String> given) {
        ScanFiles.Split split = ScanFiles.split(files, environment, given, source.name(), source.tableNames());
        split.errors().forEach(report::leaveOut);
        split.warnings().forEach(warning -> report.warn(warning.toString()));
        new TreeSet<>(split.fromEnvironment())
                .forEach(name -> report.warn("checks now hold the value of the environment variable " + name));
        CheckPlacer placer = new CheckPlacer(source, sources);
        for (ScanFiles.Stored stored : split.checks()) {
            try {
                add(source, placer.place(stored.check()), stored);
                placer.otherSource(stored.check()).flatMap(sources::get).ifPresent(other -> {
                    dbsOf(other);
                    if (CheckPlacer.comparesWithBareName(stored.check())) {
                        bareComparisons.put(stored.check().location(), other);
                    }
                });
            } catch (InvalidInput e) {
                report.leaveOut(e.problem());
            }
        }
    }

    ApplyRequest request() {
        ApplyRequest.Builder request = ApplyRequest.newBuilder();
        dbsBySource.forEach((source, dbs) -> request.addDataSources(SourceRecords.of(source, dbs, report)));
        datasets.values().forEach(gathered -> request.addDatasets(gathered.dataset()));
        bareComparisons.forEach((place, other) -> {
            if (dbsOf(other).size() != 1) {
                report.warn(place + ": Write the db before the other table, since " + other.name() + " has several");
            }
        });
        return request.build();
    }

    /** Each password, with the variable that the configuration takes it from, or with empty text. */
    Map<SecretName, String> passwords() {
        Map<SecretName, String> passwords = new LinkedHashMap<>();
        for (ConnectedSource source : dbsBySource.keySet()) {
            if (!source.declared().settings().password().isEmpty()) {
                passwords.put(
                        SecretName.newBuilder()
                                .setKind("data_source")
                                .setName(source.name())
                                .setField("password")
                                .build(),
                        source.declared().passwordVariable());
            }
        }
        return passwords;
    }

    /** A problem that the master has with {@link #request}, at the line of its check. */
    String describe(Problem problem) {
        Matcher path = PATH.matcher(problem.getField());
        if (!path.lookingAt()) {
            return (problem.getField().isEmpty() ? "" : problem.getField() + ": ") + problem.getMessage();
        }
        List<Location> places = datasets.values().stream()
                .skip(Integer.parseInt(path.group(1)))
                .findFirst()
                .orElseThrow()
                .places();
        return places.get(path.group(2) == null ? 0 : Integer.parseInt(path.group(2))) + ": " + problem.getMessage();
    }

    private void add(ConnectedSource source, Table table, ScanFiles.Stored stored) {
        Location place = stored.check().location();
        if (!table.database().equals(source.defaultDb())
                && CheckPlacer.query(stored.check()).isPresent()) {
            report.warn(place + ": Once stored, this query looks for bare table names in " + table.database());
        }
        dbsOf(source).add(table.database());
        Gathered gathered = datasets.computeIfAbsent(
                source.name() + "." + quoted(table.database()) + "." + quoted(table.name()),
                name -> start(name, source, table));
        gathered.dataset()
                .addChecks(Check.newBuilder()
                        .setCheckName(unique(Labels.plain(stored.name()).strip(), gathered.nameUses()))
                        .setCheckYml(stored.checkYml()));
        gathered.places().add(place);
    }

    private Set<String> dbsOf(ConnectedSource source) {
        return dbsBySource.computeIfAbsent(
                source, first -> new TreeSet<>(source.defaultDb().isEmpty() ? Set.of() : Set.of(source.defaultDb())));
    }

    private Gathered start(String name, ConnectedSource source, Table table) {
        AppliedDataset.Builder dataset = AppliedDataset.newBuilder();
        dataset.getDatasetBuilder()
                .setDatasetName(name)
                .setTimeZone(SourceRecords.zone(source, report))
                .addAllMaskedColumns(table.columns().stream()
                        .map(Column::name)
                        .filter(source.declared().masks())
                        .toList());
        return new Gathered(dataset, new ArrayList<>(), new HashMap<>());
    }

    private static String unique(String whole, Map<String, Integer> uses) {
        String name = Texts.cut(whole, MAX_NAME).strip();
        String candidate = name;
        while (uses.putIfAbsent(candidate, 1) != null) {
            candidate = name + " (" + uses.merge(name, 1, Integer::sum) + ")";
        }
        return candidate;
    }

    // Must spell a name as DatasetName does, or a stored dataset is not found. The command may not use that module.
    private static String quoted(String part) {
        return part.contains(".") || part.startsWith("\"") || part.endsWith(" ")
                ? '"' + part.replace("\"", "\"\"") + '"'
                : part;
    }
}
