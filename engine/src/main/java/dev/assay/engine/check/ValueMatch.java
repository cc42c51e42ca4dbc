package dev.assay.engine.check;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Three ways to pick values of a column. Each is optional: an empty list or a null part says nothing. */
public record ValueMatch(
        List<Literal> values,
        @Nullable Format format,
        @Nullable String regex) {
    public static final ValueMatch NONE = new ValueMatch(List.of(), null, null);

    public ValueMatch {
        values = List.copyOf(values);
    }

    public boolean isEmpty() {
        return values.isEmpty() && format == null && regex == null;
    }

    ValueMatch withDefaults(ValueMatch defaults) {
        return new ValueMatch(
                values.isEmpty()
                        ? defaults.values
                        : Stream.concat(values.stream(), defaults.values.stream())
                                .toList(),
                format == null ? defaults.format : format,
                regex == null ? defaults.regex : regex);
    }
}
