package dev.assay.engine.check;

import java.util.List;

/** Groups that a query must and must not return. In forbidden ones, {@code %} and {@code *} stand for any text. */
public record GroupRules(List<String> required, List<String> forbidden) {
    public static final GroupRules NONE = new GroupRules(List.of(), List.of());

    public GroupRules {
        required = List.copyOf(required);
        forbidden = List.copyOf(forbidden);
    }
}
