package dev.assay.engine.check;

import java.util.List;

/**
 * Groups that a query must and must not return. In forbidden ones, {@code %} and {@code *} stand for any text.
 *
 * @param changes the differences from the previous run that count
 */
public record GroupRules(List<String> required, List<String> forbidden, List<Difference> changes) {
    public static final GroupRules NONE = new GroupRules(List.of(), List.of());

    public GroupRules {
        required = List.copyOf(required);
        forbidden = List.copyOf(forbidden);
        changes = changes.stream().distinct().sorted().toList();
    }

    /** Rules that need no history. */
    public GroupRules(List<String> required, List<String> forbidden) {
        this(required, forbidden, List.of());
    }
}
