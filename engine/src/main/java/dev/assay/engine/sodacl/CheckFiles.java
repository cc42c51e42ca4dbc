package dev.assay.engine.sodacl;

import dev.assay.engine.check.ForEach;
import dev.assay.engine.check.Identifier;
import dev.assay.engine.check.Location;
import dev.assay.engine.check.TableName;
import dev.assay.engine.yaml.Hints;
import dev.assay.engine.yaml.InvalidInput;
import dev.assay.engine.yaml.Problem;
import dev.assay.engine.yaml.TextDecoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Moves between a SodaCL file of many checks and stored checks. Comments are not kept. */
public final class CheckFiles {
    /**
     * One stored check.
     *
     * @param table as the file names it; null for a query under a bare {@code checks:}
     */
    public record Part(@Nullable TableName table, String name, String checkYml, Location location) {
        /** A stored check of the table with exactly this name. */
        public static Part of(String table, String name, String checkYml) {
            Identifier identifier =
                    table.matches("[a-z_][a-z0-9_]*") ? Identifier.bare(table) : Identifier.exact(table);
            return new Part(TableName.of(identifier), name, checkYml, Location.NONE);
        }
    }

    /** The checks of a file that have no error, and the problems of the rest. */
    public record Split(List<Part> parts, List<Problem> errors, List<Problem> warnings) {}

    private CheckFiles() {}

    /**
     * Splits a file into checks that each carry all they need of its filters, configurations and variables. Names are
     * unique within a table: a second {@code row_count > 0} is {@code row_count > 0 (2)}.
     *
     * @param source the data source, and {@code tables} its tables, which {@code for each} sections are matched with
     */
    public static Split split(String text, String source, List<String> tables) {
        SodaClParser parser = new SodaClParser(Variables.ofAnyRun());
        parser.addWholeOrBare(text);
        Parsed parsed = parser.result();
        List<Problem> errors = new ArrayList<>(parsed.errors());
        Excerpts excerpts = new Excerpts(parser);
        List<List<String>> matched = new ArrayList<>();
        Map<String, Integer> uses = new HashMap<>();
        List<Part> parts = new ArrayList<>();
        long size = 0;
        for (Written written : parser.written()) {
            Integer section = written.forEach();
            while (section != null && matched.size() <= section) {
                ForEach forEach = parsed.suite().forEach().get(matched.size());
                matched.add(tables.stream()
                        .filter(table -> forEach.matches(source, table))
                        .toList());
            }
            Location location = written.check().location();
            List<String> targets = section == null ? List.of("") : matched.get(section);
            for (String table : targets) {
                Excerpts.Excerpt excerpt = section == null ? excerpts.of(written) : excerpts.of(written, table);
                String checkYml = excerpt.checkYml();
                size += checkYml.length();
                if (parts.size() == SodaClParser.MAX_CHECKS || size > 4L * TextDecoder.MAX_BYTES) {
                    errors.add(new Problem(
                            location,
                            "The file makes more than the limit of " + SodaClParser.MAX_CHECKS + " checks or 16 MiB"));
                    return new Split(List.copyOf(parts), List.copyOf(errors), parsed.warnings());
                }
                StoredCheck.Inspection inspection = StoredCheck.inspect(checkYml);
                inspection.errors().forEach(problem -> errors.add(new Problem(location, problem.message())));
                if (inspection.valid()) {
                    parts.add(new Part(
                            excerpt.table(), unique(inspection.name(), excerpt.table(), uses), checkYml, location));
                }
            }
        }
        return new Split(List.copyOf(parts), List.copyOf(errors), parsed.warnings());
    }

    /**
     * Joins stored checks to one file. Each check's own variables and configurations are written into it, so that they
     * cannot reach another; run variables stay.
     *
     * @throws InvalidInput if a part is not a valid check
     */
    public static String join(List<Part> parts) {
        JoinedFile file = new JoinedFile();
        for (Part part : parts) {
            StoredCheck.Inspection inspection = StoredCheck.inspect(part.checkYml());
            if (!inspection.valid()) {
                Problem problem = inspection.errors().get(0);
                throw new InvalidInput(problem.location(), "In " + Hints.quote(part.name()) + ": " + problem.message());
            }
            file.add(part, !part.name().equals(inspection.name()));
        }
        return file.text();
    }

    private static String unique(String name, @Nullable TableName table, Map<String, Integer> uses) {
        String prefix = (table == null ? "" : table.table().name().toLowerCase(Locale.ROOT)) + "\n";
        String candidate = name;
        while (uses.putIfAbsent(prefix + candidate, 1) != null) {
            candidate = name + " (" + uses.merge(prefix + name, 1, Integer::sum) + ")";
        }
        return candidate;
    }
}
