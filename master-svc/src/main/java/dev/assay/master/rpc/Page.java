package dev.assay.master.rpc;

import dev.assay.v1.Problem;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.ToLongFunction;

/**
 * The page that a list request asks for. A token holds one number: an offset for short lists in any order, or the
 * last id for history, which is listed newest first and must not slow down as it grows.
 */
public record Page(int size, long position) {
    private static final int DEFAULT_SIZE = 100;
    private static final int MAX_SIZE = 1000;

    public static Page of(int pageSize, String pageToken) {
        return of(pageSize, pageToken, 0);
    }

    public static Page of(int pageSize, String pageToken, int skip) {
        Problems problems = new Problems();
        problems.range("page_size", pageSize, 0, Integer.MAX_VALUE);
        problems.range("skip", skip, 0, Integer.MAX_VALUE);
        problems.throwIfAny();
        return new Page(pageSize == 0 ? DEFAULT_SIZE : Math.min(pageSize, MAX_SIZE), decode(pageToken) + skip);
    }

    /** The HQL order for an {@code order_by}. {@code paths} maps the allowed fields; {@code unique} breaks ties. */
    public static String order(String orderBy, Map<String, String> paths, String unique) {
        String field = orderBy.strip().replaceFirst(" +desc$", "");
        String direction = field.equals(orderBy.strip()) ? "" : " desc";
        String path = field.isEmpty() ? unique : paths.get(field);
        if (path == null) {
            throw Refusal.of("order_by", Problem.Reason.INVALID, "must be one of " + new TreeSet<>(paths.keySet()));
        }
        return path + direction + (path.equals(unique) ? "" : ", " + unique + direction);
    }

    public int offset() {
        return (int) Math.min(position, Integer.MAX_VALUE);
    }

    /** The token after a page of {@code count} records out of {@code total}. */
    public String nextByOffset(int count, int total) {
        return count > 0 && position + count < total ? encode(position + count) : "";
    }

    /** Every record on this page has an id below this. */
    public long beforeId() {
        return position == 0 ? Long.MAX_VALUE : position;
    }

    public <T> String nextById(List<T> records, ToLongFunction<T> id) {
        return records.size() < size ? "" : encode(id.applyAsLong(records.get(records.size() - 1)));
    }

    static String encode(long position) {
        return "p" + Long.toHexString(position);
    }

    private static long decode(String token) {
        if (token.isEmpty()) {
            return 0;
        }
        if (!token.matches("p[0-9a-f]{1,15}")) {
            throw Refusal.of("page_token", Problem.Reason.INVALID, "is not the next_page_token of an earlier page");
        }
        return Long.parseLong(token.substring(1), 16);
    }
}
