package dev.assay.metadata.alerting;

import java.util.List;
import java.util.stream.IntStream;

/** Cuts a list of ids into pieces that fit one statement. */
final class Batches {
    private static final int SIZE = 2000;

    private Batches() {}

    static List<List<Long>> of(List<Long> ids) {
        return IntStream.iterate(0, start -> start < ids.size(), start -> start + SIZE)
                .mapToObj(start -> ids.subList(start, Math.min(ids.size(), start + SIZE)))
                .toList();
    }
}
