package dev.assay.metadata.database;

import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import java.util.Collection;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Loops for reactive code. Each step waits for the one before, as a session demands. */
public final class Steps {
    private Steps() {}

    public static Uni<Void> done() {
        return Uni.createFrom().voidItem();
    }

    /** The steps' items in order, without the null ones. */
    public static <T, R> Uni<List<R>> map(Collection<T> items, Function<T, Uni<R>> step) {
        return Multi.createFrom()
                .iterable(items)
                .onItem()
                .transformToUniAndConcatenate(step::apply)
                .collect()
                .asList();
    }

    /** Repeats a step that handles up to {@code batchSize} things, until it handles fewer. */
    public static Uni<Void> whileFull(int batchSize, Supplier<Uni<Integer>> step) {
        return Multi.createBy()
                .repeating()
                .uni(step::get)
                .whilst(handled -> handled == batchSize)
                .onItem()
                .ignoreAsUni();
    }

    public static <T> Uni<Void> forEachIndexed(List<T> items, BiFunction<T, Integer, Uni<?>> step) {
        return forEach(IntStream.range(0, items.size()).boxed().toList(), index -> step.apply(items.get(index), index));
    }

    public static <T> Uni<Void> forEach(Collection<T> items, Function<T, Uni<?>> step) {
        return map(items, item -> step.apply(item).replaceWithVoid()).replaceWithVoid();
    }
}
