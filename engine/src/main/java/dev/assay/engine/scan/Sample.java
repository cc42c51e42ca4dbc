package dev.assay.engine.scan;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some of the rows that made a check warn or fail, as text. A masked value is {@link #MASK}; a NULL is null.
 *
 * @param truncated whether more rows exist than the caps on rows and bytes let through
 */
public record Sample(List<String> columns, List<List<@Nullable String>> rows, boolean truncated) {
    public static final String MASK = "***";
    /** The most that the values of one sample hold together, in UTF-8. */
    public static final int MAX_BYTES = 64 * 1024;
    /** A longer value is cut, and ends in an ellipsis. */
    public static final int MAX_VALUE_LENGTH = 500;

    public Sample {
        columns = List.copyOf(columns);
        rows = List.copyOf(rows);
    }
}
