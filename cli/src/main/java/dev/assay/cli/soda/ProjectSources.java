package dev.assay.cli.soda;

import dev.assay.cli.scan.SodaProject;
import dev.assay.engine.source.SourceException;
import dev.assay.engine.yaml.InvalidInput;
import dev.assay.engine.yaml.Problem;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Connects to each source of a project when it is first asked for. One that cannot be used is reported once. */
final class ProjectSources implements AutoCloseable {
    private final SodaProject project;
    private final Report report;
    private final Map<String, Optional<ConnectedSource>> tried = new LinkedHashMap<>();

    ProjectSources(SodaProject project, Report report) {
        this.project = project;
        this.report = report;
    }

    Optional<ConnectedSource> get(String name) {
        return project.sourceNames().contains(name) ? tried.computeIfAbsent(name, this::connect) : Optional.empty();
    }

    @Override
    public void close() {
        tried.values().forEach(source -> source.ifPresent(ConnectedSource::close));
    }

    private Optional<ConnectedSource> connect(String name) {
        try {
            return Optional.of(new ConnectedSource(name, project.source(name)));
        } catch (InvalidInput e) {
            report.leaveOut(e.problem());
        } catch (SourceException e) {
            report.leaveOut(
                    new Problem(project.placeOf(name), "Cannot list the tables of " + name + ": " + e.getMessage()));
        }
        return Optional.empty();
    }
}
