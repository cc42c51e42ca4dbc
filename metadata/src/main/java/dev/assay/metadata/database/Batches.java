package dev.assay.metadata.database;

import java.util.List;
import java.util.stream.IntStream;

/** Cuts a list into consecutive pieces, which are views of it. An empty list has none. */
public final class Batches {
    private static final int IDS_PER_STATEMENT = 2000;

    private Batches() {}

    /** Pieces that each fit one statement as its parameters. */
    public static List<List<Long>> ofIds(List<Long> ids) {
        return of(ids, IDS_PER_STATEMENT);
    }

    public static <T> List<List<T>> of(List<T> items, int size) {
        return IntStream.iterate(0, start -> start < items.size(), start -> start + size)
                .mapToObj(start -> items.subList(start, Math.min(items.size(), start + size)))
                .toList();
    }
}
