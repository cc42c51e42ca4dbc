package dev.assay.master.rpc;

import com.google.protobuf.Message;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** The records of one reply: as many of a page as stay well under the 4 MB that gRPC clients accept. */
public record Slice<T extends Message>(List<T> records, String nextPageToken) {
    private static final int MAX_BYTES = 2_900_000;

    /** {@code found} was read with a limit of {@code page.size() + 1}, which tells whether more follow. */
    public static <T extends Message> Slice<T> byId(Page page, List<T> found, ToLongFunction<T> id) {
        return Slice.<T, T>byId(page, found, Function.identity(), id);
    }

    /** The same, for rows whose messages do not show the id. */
    public static <R, T extends Message> Slice<T> byId(
            Page page, List<R> found, Function<R, T> message, ToLongFunction<R> id) {
        return of(page.size(), found, message, last -> Page.encode(id.applyAsLong(last)));
    }

    /** {@code found} was read from {@code page.offset()} with a limit of {@code page.size() + 1}. */
    public static <T extends Message> Slice<T> byOffset(Page page, List<T> found) {
        List<T> records = fit(found, page.size());
        return new Slice<>(records, page.nextByOffset(records.size(), page.offset() + found.size()));
    }

    /** For any other order: {@code found} was read with a limit of {@code size + 1}. */
    public static <R, T extends Message> Slice<T> of(
            int size, List<R> found, Function<R, T> message, Function<R, String> tokenAfter) {
        List<T> records = fit(found.stream().map(message).toList(), size);
        return new Slice<>(
                records, records.size() < found.size() ? tokenAfter.apply(found.get(records.size() - 1)) : "");
    }

    /** The longest start of {@code found} that fits, and never none of it. */
    public static <T extends Message> List<T> fit(List<T> found, int maxCount) {
        int count = 0;
        long bytes = 0;
        while (count < Math.min(maxCount, found.size())) {
            bytes += found.get(count).getSerializedSize();
            if (bytes > MAX_BYTES && count > 0) {
                break;
            }
            count++;
        }
        return found.subList(0, count);
    }
}
