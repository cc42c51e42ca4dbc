package dev.assay.engine.check;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One check, with its variables filled in.
 *
 * @param dataset null under a bare {@code checks:}, where only queries stand, and in a {@link ForEach}
 * @param filter the check's own SQL condition, joined to the dataset's with AND
 */
public record Check(
        @Nullable Dataset dataset,
        Assertion assertion,
        @Nullable String filter,
        Sampling sampling,
        Labels labels,
        Origin origin) {
    /** What the author says about the check: its {@code name}, {@code identity} and {@code attributes}. */
    public record Labels(@Nullable String name, @Nullable String identity, Map<String, String> attributes) {
        public static final Labels NONE = new Labels(null, null, Map.of());

        public Labels {
            attributes = Collections.unmodifiableMap(new LinkedHashMap<>(attributes));
        }
    }

    /**
     * Where and how the check was written.
     *
     * @param defaultName its line as written, then its zones
     * @param definition its YAML, before variables were filled in
     */
    public record Origin(Location location, String defaultName, String definition) {
        public static final Origin NONE = new Origin(Location.NONE, "", "");
    }

    /** A check with nothing but its claim. */
    public static Check of(@Nullable Dataset dataset, Assertion assertion) {
        return new Check(dataset, assertion, null, Sampling.DEFAULT, Labels.NONE, Origin.NONE);
    }

    /** The name that results carry. */
    public String name() {
        String given = labels.name();
        return given == null ? origin.defaultName() : given;
    }

    public Location location() {
        return origin.location();
    }

    /** The columns of its own table that the check names outside SQL. */
    public List<Identifier> columns() {
        return assertion.accept(Traits.OF).columns();
    }

    public Dimension dimension() {
        return assertion.accept(Traits.OF).dimension();
    }

    /** The threshold for people to read, such as {@code < 1d}. It is empty for a kind that has none. */
    public String thresholdText() {
        return assertion.accept(Traits.OF).threshold();
    }

    /** Whether any part of its verdict depends on what earlier runs measured. */
    public boolean needsHistory() {
        if (assertion instanceof Assertion.Schema schema) {
            return !schema.warn().changes().isEmpty()
                    || !schema.fail().changes().isEmpty();
        }
        if (assertion instanceof Assertion.GroupEvolution evolution) {
            return !evolution.warn().changes().isEmpty()
                    || !evolution.fail().changes().isEmpty();
        }
        if (assertion instanceof Assertion.GroupBy groupBy) {
            return groupBy.checks().stream().anyMatch(inner -> inner.threshold().needsHistory());
        }
        return assertion instanceof Assertion.Measure measure
                && measure.threshold().needsHistory();
    }

    public Check withDataset(@Nullable Dataset other) {
        return new Check(other, assertion, filter, sampling, labels, origin);
    }

    public Check withAssertion(Assertion other) {
        return new Check(dataset, other, filter, sampling, labels, origin);
    }
}
