package dev.assay.engine.scan;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.source.SourceException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What the sources have answered so far. Steps write to it from their threads. */
final class Answers {
    /** Rows as text, under their columns' labels. */
    record Grid(List<String> columns, List<List<@Nullable String>> rows) {}

    private record Answer(
            String sql,
            @Nullable String text,
            @Nullable Grid grid,
            @Nullable SourceException failure) {}

    private final Map<Probe, Answer> answers = new ConcurrentHashMap<>();

    void put(Probe probe, String sql, @Nullable String text) {
        answers.put(probe, new Answer(sql, text, null, null));
    }

    void putGrid(Probe probe, String sql, Grid grid) {
        answers.put(probe, new Answer(sql, null, grid, null));
    }

    /** Fails a probe, unless it has its answer. */
    void fail(Probe probe, String sql, SourceException failure) {
        answers.putIfAbsent(probe, new Answer(sql, null, null, failure));
    }

    String sql(Probe probe) {
        return requireNonNull(answers.get(probe)).sql();
    }

    /** Throws the probe's failure, if it has one. So do the readers below. */
    void require(Probe probe) {
        SourceException failure = requireNonNull(answers.get(probe)).failure();
        if (failure != null) {
            throw failure;
        }
    }

    @Nullable
    Number number(Probe probe) {
        require(probe);
        return Numbers.parse(requireNonNull(answers.get(probe)).text());
    }

    long count(Probe probe) {
        return requireNonNull(number(probe)).longValue();
    }

    Grid grid(Probe probe) {
        require(probe);
        return requireNonNull(requireNonNull(answers.get(probe)).grid());
    }
}
