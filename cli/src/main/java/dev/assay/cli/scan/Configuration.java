package dev.assay.cli.scan;

import dev.assay.engine.sodacl.Variables;
import dev.assay.engine.yaml.Hints;
import dev.assay.engine.yaml.Problem;
import dev.assay.engine.yaml.YamlNode.Entry;
import dev.assay.engine.yaml.YamlReader;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Soda's configuration files. A section is read only when a scan needs it, so the others may be of any type. */
final class Configuration {
    private static final String PREFIX = "data_source ";

    private final Map<String, Entry> sections = new LinkedHashMap<>();
    private final Variables variables;
    private final Log log;

    Configuration(Variables variables, Log log) {
        this.variables = variables;
        this.log = log;
    }

    /** A later file's section replaces an earlier one of the same name. */
    void add(Path file) {
        for (Entry section :
                YamlReader.read(file).asFields("A configuration file").entries()) {
            String header = section.key().text().replace('\u00A0', ' ');
            if (header.startsWith(PREFIX)) {
                sections.put(
                        variables
                                .fill(section.key().withText(header.substring(PREFIX.length())))
                                .strip(),
                        section);
            } else if (header.equals("soda_cloud") || header.equals("dbt_cloud")) {
                log.warn(new Problem(
                        section.key().location(), "A scan connects to no cloud, so '" + header + "' has no effect"));
            } else {
                log.error(new Problem(
                        section.key().location(), "Expected a section 'data_source NAME'" + Hints.punctuation(header)));
            }
        }
    }

    Set<String> names() {
        return Collections.unmodifiableSet(sections.keySet());
    }

    Map<String, Entry> sections() {
        return Collections.unmodifiableMap(sections);
    }

    /** Empty if there is no such section. */
    Optional<SourceSection> source(String name) {
        return Optional.ofNullable(sections.get(name)).map(section -> SourceSection.read(section, variables, log));
    }
}
