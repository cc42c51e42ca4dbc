package dev.assay.cli.scan;

import dev.assay.cli.CommandFailure;
import dev.assay.engine.check.Location;
import dev.assay.engine.sodacl.Variables;
import dev.assay.engine.source.SourceSettings;
import dev.assay.engine.yaml.InvalidInput;
import dev.assay.engine.yaml.YamlNode;
import dev.assay.engine.yaml.YamlNode.Entry;
import dev.assay.engine.yaml.YamlReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A folder of SodaCL files and Soda's configuration files, read as a scan reads them. */
public final class SodaProject {
    private static final Pattern VARIABLE =
            Pattern.compile("\\$\\{\\s*(?:env_var\\(\\s*['\"])?([A-Za-z_]\\w*)(?:['\"]\\s*\\))?\\s*}");

    /**
     * A data source of the configuration.
     *
     * @param passwordVariable the variable that is its whole password, or empty
     */
    public record Source(
            SourceSettings settings,
            Optional<ZoneId> zone,
            boolean allowsSamples,
            Predicate<String> masks,
            String passwordVariable) {}

    private record Declaration(Path file, Configuration configuration, Entry section) {}

    private final Map<String, List<Declaration>> declarations = new LinkedHashMap<>();
    private final List<Path> checkFiles = new ArrayList<>();
    private final boolean laterFileWins;
    private final Log log;

    /**
     * Finds the files.
     *
     * @param named the configuration files, or none to look for them in the folder and then in {@code ~/.soda}
     * @throws InvalidInput if a configuration file cannot be read
     */
    public SodaProject(
            Path folder, List<Path> named, Map<String, String> environment, Map<String, String> given, Clock clock) {
        log = new Log(clock);
        laterFileWins = !named.isEmpty();
        List<Path> found = new ArrayList<>();
        for (Path file : CheckPaths.expand(List.of(folder), named, log)) {
            (isConfiguration(file) ? found : checkFiles).add(file);
        }
        if (log.hasErrors()) {
            throw new CommandFailure(log.lines().get(0).message());
        }
        if (found.isEmpty()) {
            Stream.of(folder, Path.of(environment.getOrDefault("HOME", System.getProperty("user.home"))))
                    .map(place -> place.resolve(".soda").resolve("configuration.yml"))
                    .filter(Files::exists)
                    .findFirst()
                    .ifPresent(found::add);
        }
        Variables variables = Variables.forScan(environment, given, clock.instant());
        for (Path file : named.isEmpty() ? found : named) {
            Configuration configuration = new Configuration(variables, log);
            configuration.add(file);
            configuration
                    .sections()
                    .forEach((name, section) -> declarations
                            .computeIfAbsent(name, first -> new ArrayList<>())
                            .add(new Declaration(file, configuration, section)));
        }
    }

    public List<Path> checkFiles() {
        return List.copyOf(checkFiles);
    }

    public List<String> sourceNames() {
        return List.copyOf(declarations.keySet());
    }

    /** The files that declare a source. */
    public List<Path> filesOf(String sourceName) {
        return declared(sourceName).stream().map(Declaration::file).toList();
    }

    public Location placeOf(String sourceName) {
        return last(sourceName).section().key().location();
    }

    /** What the configuration holds that has no effect, each with its place. */
    public List<String> remarks() {
        return log.lines().stream().map(Log.Line::message).distinct().toList();
    }

    /**
     * Reads one of {@link #sourceNames}.
     *
     * @throws InvalidInput if Assay cannot use it, or if two files that were found disagree on it
     */
    public Source source(String name) {
        Declaration last = last(name);
        SourceSection section = last.configuration().source(name).orElseThrow();
        for (Declaration other : laterFileWins ? List.<Declaration>of() : declared(name)) {
            if (!other.configuration().source(name).orElseThrow().equals(section)) {
                throw last.section()
                        .key()
                        .error(other.file() + " declares " + name + " otherwise. Choose one file with -c");
            }
        }
        return new Source(
                section.settings(),
                section.zone(),
                section.sampler().rows() > 0,
                section.sampler()::masks,
                passwordVariable(last.section().value()).orElse(""));
    }

    private List<Declaration> declared(String name) {
        return declarations.getOrDefault(name, List.of());
    }

    private Declaration last(String name) {
        return declared(name).get(declared(name).size() - 1);
    }

    private static Optional<String> passwordVariable(YamlNode section) {
        return Stream.concat(Stream.of(section), section.asFields("").get("connection").stream())
                .flatMap(keys -> keys.asFields("").entries().stream())
                .filter(entry ->
                        Set.of("password", "access_token").contains(entry.key().text()))
                .map(entry -> VARIABLE.matcher(entry.value() instanceof YamlNode.Scalar text ? text.text() : ""))
                .filter(Matcher::matches)
                .map(variable -> variable.group(1))
                .findFirst();
    }

    private static boolean isConfiguration(Path file) {
        try {
            return YamlReader.read(file) instanceof YamlNode.Mapping sections
                    && sections.entries().stream()
                            .anyMatch(section -> section.key().text().matches("data_source\\h.*|soda_cloud|dbt_cloud"));
        } catch (InvalidInput e) {
            return String.valueOf(file.getFileName()).matches("(?i)config(uration)?\\.ya?ml");
        }
    }
}
