package dev.assay.cli.soda;

import dev.assay.cli.scan.SodaProject;
import dev.assay.engine.check.Check;
import dev.assay.engine.check.Location;
import dev.assay.engine.check.Suite;
import dev.assay.engine.check.TableName;
import dev.assay.engine.sodacl.SodaClParser;
import dev.assay.engine.sodacl.Variables;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Decides which source each file is for. SodaCL does not say: in a scan, {@code -d} does. */
record FileSorter(Path folder, SodaProject project, ProjectSources sources, Variables variables, Report report) {
    Map<String, List<Path>> bySource() {
        Map<String, List<Path>> files = new LinkedHashMap<>();
        for (Path file : project.checkFiles()) {
            sourcesOf(file)
                    .forEach(source -> files.computeIfAbsent(source, first -> new ArrayList<>())
                            .add(file));
        }
        return files;
    }

    private List<String> sourcesOf(Path file) {
        List<String> candidates = namedInPath(file).map(List::of).orElseGet(() -> declaredNearest(file));
        if (candidates.size() == 1) {
            return candidates;
        }
        List<ConnectedSource> usable =
                candidates.stream().flatMap(name -> sources.get(name).stream()).toList();
        SodaClParser parser = new SodaClParser(variables);
        parser.add(file);
        Suite suite = parser.result().suite();
        if (usable.size() < 2 || (suite.checks().isEmpty() && suite.forEach().isEmpty())) {
            return usable.isEmpty() ? candidates.subList(0, 1) : names(usable);
        }
        if (suite.checks().isEmpty()) {
            List<ConnectedSource> matched =
                    usable.stream().filter(source -> matchesAny(suite, source)).toList();
            return names(matched.isEmpty() ? usable : matched);
        }
        List<String> best = withMostTables(suite, usable);
        if (best.size() > 1) {
            report.leaveOut(
                    new Location(file.toString(), 1, 1),
                    "This file could be for " + String.join(" or ", best)
                            + ". Choose with -d, or name its folder after the source");
            return List.of();
        }
        return best;
    }

    private Optional<String> namedInPath(Path file) {
        Path relative = absolute(folder).relativize(absolute(file));
        for (int index = relative.getNameCount() - 1; index >= 0; index--) {
            String part = relative.getName(index).toString().replaceFirst("(?i)\\.ya?ml$", "");
            Optional<String> named = project.sourceNames().stream()
                    .filter(part::equalsIgnoreCase)
                    .findFirst();
            if (named.isPresent()) {
                return named;
            }
        }
        return Optional.empty();
    }

    private List<String> declaredNearest(Path file) {
        for (Path above = absolute(file).getParent(); above != null; above = above.getParent()) {
            Path place = above;
            List<String> here = project.sourceNames().stream()
                    .filter(name -> project.filesOf(name).stream()
                            .anyMatch(declaring -> absolute(declaring).startsWith(place)))
                    .toList();
            if (!here.isEmpty()) {
                return here;
            }
        }
        return project.sourceNames();
    }

    private static List<String> withMostTables(Suite suite, List<ConnectedSource> usable) {
        List<TableName> tables = suite.checks().stream()
                .map(Check::dataset)
                .filter(Objects::nonNull)
                .map(dataset -> dataset.table())
                .distinct()
                .toList();
        TreeMap<Long, List<ConnectedSource>> byCount = usable.stream()
                .collect(Collectors.groupingBy(
                        source -> tables.stream()
                                .filter(table -> source.find(table).isPresent())
                                .count(),
                        TreeMap::new,
                        Collectors.toList()));
        return names(byCount.lastEntry().getValue());
    }

    private static boolean matchesAny(Suite suite, ConnectedSource source) {
        return suite.forEach().stream()
                .anyMatch(section ->
                        source.tableNames().stream().anyMatch(table -> section.matches(source.name(), table)));
    }

    private static List<String> names(List<ConnectedSource> sources) {
        return sources.stream().map(ConnectedSource::name).toList();
    }

    private static Path absolute(Path path) {
        return path.toAbsolutePath().normalize();
    }
}
