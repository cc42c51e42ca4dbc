package dev.assay.engine.check;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a check says about samples of its failing rows.
 *
 * @param limit at most this many rows, where 0 means none; null leaves it to the runner
 * @param columns only these columns; empty means all
 * @param query the user's {@code failed rows query}, which finds the rows in place of a generated one
 */
public record Sampling(
        @Nullable Integer limit,
        List<Identifier> columns,
        @Nullable String query) {
    public static final Sampling DEFAULT = new Sampling(null, List.of(), null);

    public Sampling {
        columns = List.copyOf(columns);
    }
}
