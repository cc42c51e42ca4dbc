package dev.assay.cli.soda;

import dev.assay.engine.catalog.Table;
import dev.assay.engine.check.Assertion;
import dev.assay.engine.check.Check;
import dev.assay.engine.check.Dataset;
import dev.assay.engine.check.Identifier;
import dev.assay.engine.check.Metric;
import dev.assay.engine.check.TableName;
import dev.assay.engine.yaml.Hints;
import dev.assay.engine.yaml.InvalidInput;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the table on which a stored check gives the verdict that it gives in a scan. */
record CheckPlacer(ConnectedSource source, ProjectSources all) {
    /**
     * Places a check.
     *
     * @throws InvalidInput if there is no such table
     */
    Table place(Check check) {
        Optional<String> other = otherSource(check);
        if (other.isPresent() && all.get(other.get()).isEmpty()) {
            throw new InvalidInput(check.location(), "The configuration has no usable data source " + other.get());
        }
        Dataset dataset = check.dataset();
        Table table = dataset == null ? homeOfQuery(check) : require(dataset.table(), check);
        Optional<TableName> bare =
                otherTable(check).filter(name -> name.qualifiers().isEmpty());
        // A stored check looks for bare names beside its own table, and a scan in the configuration's db.
        if (bare.isPresent() && !table.database().equals(source.defaultDb())) {
            throw new InvalidInput(
                    check.location(),
                    "A stored check would look for " + bare.get().text() + " in " + table.database()
                            + ". Write its db before it");
        }
        return table;
    }

    Optional<String> otherSource(Check check) {
        return check.assertion() instanceof Assertion.Comparison comparison
                ? Optional.ofNullable(comparison.otherSource()).filter(name -> !name.equals(source.name()))
                : Optional.empty();
    }

    static boolean comparesWithBareName(Check check) {
        return check.assertion() instanceof Assertion.Comparison comparison
                && comparison.other().table().qualifiers().isEmpty();
    }

    /** The whole statement that a check runs, if it has one. */
    static Optional<String> query(Check check) {
        Assertion assertion = check.assertion();
        if (assertion instanceof Assertion.FailedRowsQuery rows) {
            return Optional.of(rows.query());
        }
        if (assertion instanceof Assertion.GroupBy groups) {
            return Optional.of(groups.query());
        }
        if (assertion instanceof Assertion.GroupEvolution groups) {
            return Optional.of(groups.query());
        }
        return assertion instanceof Assertion.Measure measure && measure.metric() instanceof Metric.Query metric
                ? Optional.of(metric.sql())
                : Optional.empty();
    }

    private Optional<TableName> otherTable(Check check) {
        if (check.assertion() instanceof Assertion.Reference reference) {
            return Optional.of(reference.otherTable());
        }
        return check.assertion() instanceof Assertion.Comparison comparison
                        && otherSource(check).isEmpty()
                ? Optional.of(comparison.other().table())
                : Optional.empty();
    }

    private Table require(TableName name, Check check) {
        return source.find(name)
                .orElseThrow(() -> new InvalidInput(
                        check.location(),
                        source.name() + " has no table " + name.text() + ", or the account may not see it"
                                + Hints.didYouMean(name.table().name(), source.tableNames())));
    }

    /** Under a bare {@code checks:} a query has no table. It gets the first that it names, or else the first of all. */
    private Table homeOfQuery(Check check) {
        List<String> tables = source.tableNames();
        String home = Stream.of(query(check).orElse("").toLowerCase(Locale.ROOT).split("[^\\p{L}\\p{N}_$]+", -1))
                .flatMap(word -> tables.stream().filter(word::equalsIgnoreCase))
                .findFirst()
                .or(() -> tables.stream().findFirst())
                .orElseThrow(() -> new InvalidInput(
                        check.location(), "A stored check needs a table. Move this one under 'checks for TABLE:'"));
        return require(TableName.of(Identifier.exact(home)), check);
    }
}
