package dev.assay.engine.sodacl;

import dev.assay.engine.check.Assertion;
import dev.assay.engine.check.Check;
import dev.assay.engine.check.Dataset;
import dev.assay.engine.check.Dimension;
import dev.assay.engine.check.Identifier;
import dev.assay.engine.check.Location;
import dev.assay.engine.check.Suite;
import dev.assay.engine.check.TableName;
import dev.assay.engine.yaml.Hints;
import dev.assay.engine.yaml.InvalidInput;
import dev.assay.engine.yaml.Problem;
import dev.assay.engine.yaml.YamlNode.Scalar;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The {@code check_yml} of one stored check. It is bare, such as {@code missing_count(email) = 0}, with or without a
 * leading {@code - } and nested keys, or it is a whole file that holds exactly one check.
 */
public final class StoredCheck {
    /** The longest {@code check_yml}, in characters. */
    public static final int MAX_LENGTH = 65_536;

    /**
     * What can be known of a check before it runs. If there are errors, the rest is empty.
     *
     * @param name its own {@code name}, or else its line; run variables in it stay as written
     * @param columns those of its own table that it names outside SQL
     * @param otherSources the other data sources that it reads
     */
    public record Inspection(
            List<Problem> errors,
            List<Problem> warnings,
            String name,
            Dimension dimension,
            String threshold,
            List<Identifier> columns,
            List<String> otherSources) {
        public boolean valid() {
            return errors.isEmpty();
        }
    }

    private StoredCheck() {}

    /**
     * The check, ready to run on a dataset's table.
     *
     * @param database the database or schema that holds the table
     * @throws InvalidInput for the first error
     */
    public static Check parse(String checkYml, String database, String table, Variables variables) {
        Parsed parsed = read(checkYml, tableName(database, table), variables);
        if (!parsed.errors().isEmpty()) {
            throw new InvalidInput(parsed.errors().get(0));
        }
        return parsed.suite().checks().get(0);
    }

    /** Validates a check that is being saved, when its run variables have no values yet. */
    public static Inspection inspect(String checkYml, String database, String table) {
        return inspect(checkYml, tableName(database, table));
    }

    /** The same for a check that has no dataset yet, so that any table in its header is accepted. */
    public static Inspection inspect(String checkYml) {
        return inspect(checkYml, null);
    }

    /**
     * A bare check with its variables left in place, for an editor. It has no dataset.
     *
     * @return empty if the text is a whole file, or needs its variables to parse, or has any error or warning
     */
    public static Optional<Check> bare(String checkYml) {
        if (checkYml.length() > MAX_LENGTH) {
            return Optional.empty();
        }
        SodaClParser parser = new SodaClParser(Variables.verbatim());
        parser.addWholeOrBare(checkYml);
        Parsed parsed = parser.result();
        List<Written> written = parser.written();
        boolean clean = parsed.errors().isEmpty() && parsed.warnings().isEmpty() && written.size() == 1;
        return clean && written.get(0).header() == null
                ? Optional.of(written.get(0).check())
                : Optional.empty();
    }

    private static Inspection inspect(String checkYml, @Nullable TableName table) {
        Parsed parsed = read(checkYml, table, Variables.ofAnyRun());
        if (!parsed.errors().isEmpty()) {
            return new Inspection(parsed.errors(), parsed.warnings(), "", Dimension.ACCURACY, "", List.of(), List.of());
        }
        Check check = parsed.suite().checks().get(0);
        List<String> otherSources = check.assertion() instanceof Assertion.Comparison comparison
                ? Stream.ofNullable(comparison.otherSource()).toList()
                : List.of();
        // A name must not show the made-up run's dates, where the check can be read without them.
        Parsed verbatim = read(checkYml, table, Variables.verbatim());
        String name = (verbatim.errors().isEmpty() ? verbatim.suite().checks().get(0) : check).name();
        return new Inspection(
                List.of(),
                parsed.warnings(),
                name,
                check.dimension(),
                check.thresholdText(),
                check.columns(),
                otherSources);
    }

    /** Without errors, the suite is exactly one check, configured and bound to the table. */
    private static Parsed read(String checkYml, @Nullable TableName table, Variables variables) {
        if (checkYml.length() > MAX_LENGTH) {
            return refusal(Location.NONE, "A check is limited to " + MAX_LENGTH + " characters");
        }
        SodaClParser parser = new SodaClParser(variables);
        parser.addWholeOrBare(checkYml);
        Parsed parsed = parser.result();
        if (!parsed.errors().isEmpty()) {
            return parsed;
        }
        if (!parsed.suite().forEach().isEmpty()) {
            return refusal(
                    parsed.suite().forEach().get(0).location(),
                    "A stored check belongs to one dataset, so it cannot be a 'for each'. Import the file instead");
        }
        List<Check> checks = parsed.suite().configuredChecks();
        if (checks.isEmpty()) {
            return refusal(Location.NONE, "There is no check here. Write one such as 'row_count > 0'");
        }
        if (checks.size() > 1) {
            return refusal(
                    checks.get(1).location(), "This is a second check. Save each on its own, or import the file");
        }
        Check check = checks.get(0);
        Dataset named = check.dataset();
        if (table != null && named != null && !named.table().resembles(table)) {
            Scalar header = Objects.requireNonNull(parser.written().get(0).header());
            return refusal(
                    header.location(),
                    "This names the table " + Hints.quote(named.table().label()) + ", but the check belongs to "
                            + Hints.quote(table.label()));
        }
        Check bound =
                table == null ? check : check.withDataset(new Dataset(table, named == null ? null : named.filter()));
        return new Parsed(Suite.of(List.of(bound)), List.of(), parsed.warnings());
    }

    private static Parsed refusal(Location location, String message) {
        return new Parsed(Suite.of(List.of()), List.of(new Problem(location, message)), List.of());
    }

    private static TableName tableName(String database, String table) {
        return new TableName(List.of(Identifier.exact(database)), Identifier.exact(table));
    }
}
