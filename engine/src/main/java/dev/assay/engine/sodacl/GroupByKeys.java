package dev.assay.engine.sodacl;

import dev.assay.engine.check.Assertion;
import dev.assay.engine.check.Threshold;
import dev.assay.engine.yaml.Fields;
import java.util.List;
import java.util.Optional;

/** Reads the keys of a {@code group by}, with the checks that it holds. */
final class GroupByKeys {
    private static final int MAX_SERIES_NAME = 200;

    private GroupByKeys() {}

    static Assertion read(Fields fields, SourceFile file) {
        String query = CheckKeys.sql(fields.require("query"), "query");
        List<String> groupFields = fields.texts("fields");
        int limit = fields.integer("group_limit", 1, 100_000).orElse(Assertion.GroupBy.DEFAULT_GROUP_LIMIT);
        List<Assertion.GroupBy.Inner> checks = fields.require("checks").asList("'checks'").stream()
                .map(node -> inner(Item.of(node), file))
                .toList();
        if (groupFields.isEmpty() || checks.isEmpty()) {
            throw fields.require(checks.isEmpty() ? "checks" : "fields").error("This list cannot be empty");
        }
        long names = checks.stream()
                .map(Assertion.GroupBy.Inner::name)
                .filter(name -> name.length() <= MAX_SERIES_NAME)
                .distinct()
                .count();
        if (names < checks.size()
                && checks.stream().anyMatch(inner -> inner.threshold().needsHistory())) {
            throw fields.require("checks")
                    .error("History is kept by name. Give each of these checks its own, of at most " + MAX_SERIES_NAME
                            + " characters");
        }
        return new Assertion.GroupBy(query, groupFields, limit, checks);
    }

    private static Assertion.GroupBy.Inner inner(Item item, SourceFile file) {
        Cursor line = new Cursor(item.line());
        Fields fields = item.fields();
        ThresholdReader thresholds = new ThresholdReader(line, fields, file);
        item.refuseWhatIsNotRun();
        Optional<String> name = fields.text("name").map(String::strip).filter(text -> !text.isEmpty());
        Optional<HistorySyntax.ChangeWords> change = HistorySyntax.change(line);
        boolean anomaly = change.isEmpty() && HistorySyntax.startsAnomaly(line);
        String column = line.identifier("a column of the query").name();
        for (String key : List.of("attributes", "identity")) {
            fields.get(key)
                    .ifPresent(node -> file.notice(node, "'" + key + "' has no effect here. Put it on the 'group by'"));
        }
        Threshold threshold = anomaly
                ? thresholds.anomaly()
                : change.map(words -> thresholds.change(words, false)).orElseGet(() -> thresholds.fixed(false));
        fields.refuseOthers();
        return new Assertion.GroupBy.Inner(name.orElseGet(item::lineAndZones), column, threshold);
    }
}
