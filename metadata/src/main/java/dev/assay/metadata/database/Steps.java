package dev.assay.metadata.database;

import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;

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

    public static <T> Uni<Void> forEach(Collection<T> items, Function<T, Uni<?>> step) {
        return map(items, item -> step.apply(item).replaceWithVoid()).replaceWithVoid();
    }
}
