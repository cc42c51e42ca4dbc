package dev.assay.cli.dbt;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A call of {@code ref()} or {@code source()}, which a manifest keeps unrendered in a test's arguments.
 *
 * @param scope the source's name, or the model's package if one is given
 */
record Ref(boolean isSource, String scope, String name, String version) {
    private static final String TEXT = "\\s*+['\"]([^'\"]*+)['\"]\\s*+";
    private static final Pattern CALL = Pattern.compile("(?:\\{\\{-?)?\\s*+(?:get_where_subquery\\(\\s*+)?(ref|source)"
            + "\\s*+\\((?:" + TEXT + ",(?=\\s*+['\"]))?" + TEXT
            + "(?:,\\s*+v(?:ersion)?\\s*+=\\s*+['\"]?([^'\")\\s]*+)['\"]?\\s*+)?\\)[\\s)]*+(?:-?}})?");

    /** Empty for any other text. */
    static Optional<Ref> parse(String text) {
        Matcher call = CALL.matcher(text.strip());
        return call.matches()
                ? Optional.of(new Ref(
                        call.group(1).equals("source"),
                        call.group(2) == null ? "" : call.group(2),
                        call.group(3),
                        call.group(4) == null ? "" : call.group(4)))
                : Optional.empty();
    }

    Optional<Node> among(List<Node> nodes) {
        return nodes.stream().filter(this::names).max(Comparator.comparing(Node::isLatest));
    }

    private boolean names(Node node) {
        if (!node.name().equals(name) || isSource != node.kind().equals("source")) {
            return false;
        }
        return isSource
                ? node.sourceName().equals(scope)
                : (scope.isEmpty() || node.packageName().equals(scope))
                        && (version.isEmpty() || node.version().equals(version));
    }
}
