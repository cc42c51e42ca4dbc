package dev.assay.monitor.match;

import static java.util.stream.Collectors.toSet;

import dev.assay.metadata.alerting.Subject;
import dev.assay.v1.AlertMatch;
import dev.assay.v1.AlertRule;
import dev.assay.v1.Result;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All alert rules, as they stood when a batch began. */
public final class Rules {
    private final List<AlertRule> rules;

    public Rules(List<AlertRule> rules) {
        this.rules = List.copyOf(rules);
    }

    /**
     * The routes of each rule that matches, then those entries of the check's own list that none of them covers.
     *
     * @param state null if the check has not run, and so might have had any
     */
    public List<Route> routes(Subject subject, Result.@Nullable State state) {
        List<Route> ruled = rules.stream()
                .filter(rule -> matches(rule.getMatch(), subject, state))
                .flatMap(rule -> (rule.getAlertListCount() == 0 ? subject.alertList() : rule.getAlertListList())
                        .stream().map(entry -> new Route(entry, rule)))
                .toList();
        Set<String> covered = ruled.stream().map(Route::destination).collect(toSet());
        Stream<Route> own = subject.alertList().stream()
                .distinct()
                .filter(entry -> !covered.contains(entry))
                .map(entry -> new Route(entry, AlertRule.getDefaultInstance()));
        return Stream.concat(ruled.stream(), own).toList();
    }

    /** The route by which a destination was told earlier. If the rule is gone, it has none. */
    public Route route(String destination, long ruleId) {
        return new Route(
                destination,
                rules.stream()
                        .filter(rule -> rule.getId() == ruleId)
                        .findFirst()
                        .orElse(AlertRule.getDefaultInstance()));
    }

    private static boolean matches(AlertMatch match, Subject subject, Result.@Nullable State state) {
        return fits(match.getSourcesList(), subject.sourceName())
                && fits(match.getDatasetsList(), subject.datasetName())
                && fits(match.getOwnersList(), subject.owner())
                && (match.getDimensionsCount() == 0 || match.getDimensionsList().contains(subject.dimension()))
                && subject.weight() >= match.getMinWeight()
                && (match.getMaxWeight() == 0 || subject.weight() <= match.getMaxWeight())
                && (state == null
                        || match.getStatesCount() == 0
                        || match.getStatesList().contains(state));
    }

    private static boolean fits(List<String> patterns, String name) {
        return patterns.isEmpty() || patterns.stream().anyMatch(pattern -> Wildcards.matches(pattern, name));
    }
}
