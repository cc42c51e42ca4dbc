package dev.assay.cli.scan;

import dev.assay.engine.check.Assertion;
import dev.assay.engine.check.Check;
import dev.assay.engine.check.Suite;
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
import java.util.Optional;
import java.util.Set;

/** The checks and data sources that a command line names. Whatever is wrong with them goes to the log. */
final class Workload implements AutoCloseable {
    private final String sourceName;
    private final Suite suite;
    private final Map<String, Source> sources = new LinkedHashMap<>();
    private SamplerSettings sampler = new SamplerSettings(0, Map.of());

    Workload(ScanArguments arguments, Map<String, String> environment, Instant now, Log log) {
        sourceName = arguments.source == null ? environment.getOrDefault("SODA_DATA_SOURCE", "") : arguments.source;
        Variables variables = Variables.forScan(environment, arguments.variables, now);
        List<Path> configurations =
                arguments.configurations.isEmpty() ? defaultConfiguration(environment) : arguments.configurations;
        suite = parse(CheckPaths.expand(arguments.checks, configurations, log), variables, log);
        if (arguments.checks.isEmpty()) {
            log.warn("No checks file was given");
        }
        if (sourceName.isEmpty()) {
            log.error("Name the data source to check with -d");
        } else if (configurations.isEmpty()) {
            log.error("Name a configuration file with -c, or create ~/.soda/configuration.yml");
        } else {
            configure(configurations, new Configuration(variables, log), log);
        }
    }

    String sourceName() {
        return sourceName;
    }

    SamplerSettings sampler() {
        return sampler;
    }

    /** Empty if the scan's own data source could not be set up. */
    Optional<Scan> scan(boolean samples) {
        ScanOptions options = ScanOptions.DEFAULT
                .withSampleRows(samples ? sampler.rows() : 0)
                .withMaskedColumns(sampler.maskedNames());
        return sources.containsKey(sourceName)
                ? Optional.of(new Scan(suite, sources, sourceName, options))
                : Optional.empty();
    }

    @Override
    public void close() {
        sources.values().forEach(Source::close);
    }

    private void configure(List<Path> files, Configuration configuration, Log log) {
        try {
            files.forEach(configuration::add);
            Optional<SourceSection> own = configuration.source(sourceName);
            if (own.isEmpty()) {
                String hint = Hints.didYouMean(sourceName, configuration.names());
                String known =
                        configuration.names().isEmpty() ? "" : ". It has: " + String.join(", ", configuration.names());
                log.error("The configuration has no section 'data_source " + sourceName + "'"
                        + (hint.isEmpty() ? known : hint));
                return;
            }
            sampler = own.get().sampler();
            sources.put(sourceName, new Source(own.get().settings()));
        } catch (InvalidInput e) {
            log.error(e.problem());
            return;
        }
        for (String other : otherSources()) {
            try {
                configuration.source(other).ifPresent(section -> sources.put(other, new Source(section.settings())));
            } catch (InvalidInput e) {
                log.error(e.problem());
            }
        }
    }

    private Set<String> otherSources() {
        List<Check> checks = new ArrayList<>(suite.checks());
        suite.forEach().forEach(section -> checks.addAll(section.checks()));
        Set<String> names = new LinkedHashSet<>();
        for (Check check : checks) {
            if (check.assertion() instanceof Assertion.Comparison comparison && comparison.otherSource() != null) {
                names.add(comparison.otherSource());
            }
        }
        names.remove(sourceName);
        return names;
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
