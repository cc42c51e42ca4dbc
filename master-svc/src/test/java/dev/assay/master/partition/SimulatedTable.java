package dev.assay.master.partition;

import dev.assay.engine.partition.ChangeSignal;
import dev.assay.engine.partition.Fingerprint;
import dev.assay.engine.partition.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** A table in memory whose rows are the numbers of their writes, as an indexed {@code updated_at_column} would be. */
final class SimulatedTable implements ChangeSignal {
    private final Map<Span, List<Long>> rows = new HashMap<>();
    private long writes;

    /** Inserts, updates or replaces a row. */
    void write(Span partition, Random random) {
        List<Long> values = rows.computeIfAbsent(partition, span -> new ArrayList<>());
        for (int removed = random.nextInt(3); removed > 0 && !values.isEmpty(); removed--) {
            values.remove(random.nextInt(values.size()));
        }
        values.add(++writes);
    }

    /** What a check finds, which is different for any two states of a partition. */
    String check(Span partition) {
        return rowsOf(partition).toString();
    }

    @Override
    public Fingerprint read(Span partition) {
        List<Long> values = rowsOf(partition);
        return values.isEmpty()
                ? Fingerprint.ABSENT
                : new Fingerprint(values.size(), null, Collections.max(values).toString(), "");
    }

    @Override
    public Survey sweep(Question question) {
        long mark = question.mark().isEmpty() ? 0 : Long.parseLong(question.mark());
        Map<Span, Fingerprint> found = new TreeMap<>();
        question.wanted().forEach(span -> found.put(span, read(span)));
        question.known().keySet().stream()
                .filter(span -> rowsOf(span).stream().anyMatch(write -> write > mark))
                .forEach(span -> found.put(span, read(span)));
        return new Survey(found, Long.toString(writes), Kind.UPDATED_AT, true, new Strays(0, 0, 0));
    }

    private List<Long> rowsOf(Span partition) {
        return rows.getOrDefault(partition, List.of());
    }
}
