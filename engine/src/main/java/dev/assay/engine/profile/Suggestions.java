package dev.assay.engine.profile;

import dev.assay.engine.check.Assertion;
import dev.assay.engine.check.Check;
import dev.assay.engine.check.Metric;
import dev.assay.v1.Profile;
import dev.assay.v1.Suggestion;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Rules that a table keeps now, and should go on keeping as it grows. Reads nothing but the profile. */
public final class Suggestions {
    private record Claim(Suggestion.Kind kind, String column) {
        Claim {
            column = kind == Suggestion.Kind.FRESHNESS ? "" : column.toLowerCase(Locale.ROOT);
        }
    }

    private Suggestions() {}

    /**
     * The table's own rules come first, then each column's.
     *
     * @param zone that of the table's times without one
     * @param existing the checks that the table has. What they already watch is not suggested
     */
    public static List<Suggestion> of(Profile profile, String table, ZoneId zone, List<Check> existing) {
        Set<Claim> watched = existing.stream().flatMap(Suggestions::claims).collect(Collectors.toSet());
        Stream<Draft> ofColumns =
                profile.getColumnsList().stream().flatMap(column -> new ColumnRules(profile, column, table).drafts());
        return Stream.concat(new TableRules(profile, zone).drafts(), ofColumns)
                .filter(draft -> !watched.contains(new Claim(draft.kind(), draft.column())))
                .flatMap(draft -> draft.print(profile.getSampledRowCount()).stream())
                .toList();
    }

    private static Stream<Claim> claims(Check check) {
        if (check.columns().size() > 1) {
            return Stream.of();
        }
        String column = check.columns().isEmpty() ? "" : check.columns().get(0).name();
        return kinds(check.assertion()).map(kind -> new Claim(kind, column));
    }

    private static Stream<Suggestion.Kind> kinds(Assertion assertion) {
        if (assertion instanceof Assertion.Freshness) {
            return Stream.of(Suggestion.Kind.FRESHNESS);
        }
        Metric metric = assertion instanceof Assertion.Measure measure ? measure.metric() : null;
        if (metric instanceof Metric.ValueCount count) {
            return count.kind() == Metric.ValueCount.Kind.MISSING
                    ? Stream.of(Suggestion.Kind.NEVER_NULL)
                    : Stream.of(Suggestion.Kind.ALLOWED_VALUES, Suggestion.Kind.FORMAT, Suggestion.Kind.RANGE);
        }
        if (metric instanceof Metric.Duplicates) {
            return Stream.of(Suggestion.Kind.UNIQUE);
        }
        return metric instanceof Metric.RowCount ? Stream.of(Suggestion.Kind.ROW_COUNT) : Stream.of();
    }
}
