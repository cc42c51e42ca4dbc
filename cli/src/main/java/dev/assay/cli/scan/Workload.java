package dev.assay.cli.scan;

import dev.assay.engine.check.Assertion;
import dev.assay.engine.check.Check;
import dev.assay.engine.check.Suite;
import dev.assay.engine.guard.RefusedSqlException;
import dev.assay.engine.guard.SqlGuard;
import dev.assay.engine.scan.Scan;
import dev.assay.engine.scan.ScanOptions;
import dev.assay.engine.sodacl.Parsed;
import dev.assay.engine.sodacl.SodaClParser;
import dev.assay.engine.sodacl.Variables;
import dev.assay.engine.source.Source;
import dev.assay.engine.yaml.Hints;
import dev.assay.engine.yaml.InvalidInput;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The checks and data sources that a command line names. Whatever is wrong with them goes to the log. */
final class Workload implements AutoCloseable {
    private final String sourceName;
    private final @Nullable SourceSection own;
    private final Suite suite;
    private final Map<String, Source> sources = new LinkedHashMap<>();

    Workload(ScanArguments arguments, Map<String, String> environment, Instant now, Log log) {
        sourceName = arguments.source == null ? environment.getOrDefault("SODA_DATA_SOURCE", "") : arguments.source;
        Variables variables = Variables.forScan(environment, arguments.variables, now);
        List<Path> files =
                arguments.configurations.isEmpty() ? defaultConfiguration(environment) : arguments.configurations;
        Configuration configuration = new Configuration(variables, log);
        own = ownSection(sourceName, files, configuration, log).orElse(null);
        Variables zoned =
                own == null ? variables : own.zone().map(variables::inZone).orElse(variables);
        suite = parse(CheckPaths.expand(arguments.checks, files, log), zoned, log);
        if (arguments.checks.isEmpty()) {
            log.warn("No checks file was given");
        }
        if (own != null) {
            sources.put(sourceName, new Source(own.settings()));
            addOtherSources(configuration, log);
        }
    }

    String sourceName() {
        return sourceName;
    }

    SamplerSettings sampler() {
        return own == null ? new SamplerSettings(0, Map.of()) : own.sampler();
    }

    /** Empty if the scan's own data source could not be set up. */
    Optional<Scan> scan(boolean samples) {
        if (own == null) {
            return Optional.empty();
        }
        ScanOptions plain = own.zone().map(ScanOptions.DEFAULT::withZone).orElse(ScanOptions.DEFAULT);
        ScanOptions options =
                samples ? plain.withSampleRows(own.sampler().rows()).withMaskedColumns(maskedNames(own)) : plain;
        return Optional.of(new Scan(suite, sources, sourceName, options));
    }

    @Override
    public void close() {
        sources.values().forEach(Source::close);
    }

    // The engine hides what a query derives from a masked column, but it knows only whole names and no patterns.
    private Set<String> maskedNames(SourceSection section) {
        Set<String> masked = new LinkedHashSet<>(section.sampler().maskedNames());
        for (Check check : checks()) {
            String failing = check.assertion() instanceof Assertion.FailedRowsQuery rows ? rows.query() : "";
            for (String query :
                    List.of(failing, Objects.requireNonNullElse(check.sampling().query(), ""))) {
                try {
                    SqlGuard.names(query, section.settings().engine().syntax()).stream()
                            .filter(section.sampler()::masks)
                            .forEach(masked::add);
                } catch (RefusedSqlException expected) {
                    // The scan refuses this query too, and says why.
                }
            }
        }
        return masked;
    }

    private static Optional<SourceSection> ownSection(
            String name, List<Path> files, Configuration configuration, Log log) {
        if (name.isEmpty()) {
            log.error("Name the data source to check with -d");
            return Optional.empty();
        }
        if (files.isEmpty()) {
            log.error("Name a configuration file with -c, or create ~/.soda/configuration.yml");
            return Optional.empty();
        }
        try {
            files.forEach(configuration::add);
            Set<String> names = configuration.names();
            if (!names.contains(name)) {
                String hint = Hints.didYouMean(name, names);
                String known = names.isEmpty() ? "" : ". It has: " + String.join(", ", names);
                log.error("The configuration has no section 'data_source " + name + "'"
                        + (hint.isEmpty() ? known : hint));
            }
            return configuration.source(name);
        } catch (InvalidInput e) {
            log.error(e.problem());
            return Optional.empty();
        }
    }

    private void addOtherSources(Configuration configuration, Log log) {
        Set<String> names = new LinkedHashSet<>();
        for (Check check : checks()) {
            if (check.assertion() instanceof Assertion.Comparison comparison && comparison.otherSource() != null) {
                names.add(comparison.otherSource());
            }
        }
        names.remove(sourceName);
        for (String other : names) {
            try {
                configuration.source(other).ifPresent(section -> sources.put(other, new Source(section.settings())));
            } catch (InvalidInput e) {
                log.error(e.problem());
            }
        }
    }

    private List<Check> checks() {
        List<Check> checks = new ArrayList<>(suite.checks());
        suite.forEach().forEach(section -> checks.addAll(section.checks()));
        return checks;
    }

    private static Suite parse(List<Path> files, Variables variables, Log log) {
        SodaClParser parser = new SodaClParser(variables);
        files.forEach(parser::add);
        Parsed parsed = parser.result();
        parsed.warnings().forEach(log::warn);
        parsed.errors().forEach(log::error);
        return parsed.suite();
    }

    private static List<Path> defaultConfiguration(Map<String, String> environment) {
        Path file = Path.of(
                environment.getOrDefault("HOME", System.getProperty("user.home")), ".soda", "configuration.yml");
        return Files.exists(file) ? List.of(file) : List.of();
    }
}
