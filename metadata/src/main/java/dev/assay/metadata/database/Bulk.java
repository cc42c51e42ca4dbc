package dev.assay.metadata.database;

import io.quarkus.hibernate.reactive.panache.Panache;
import io.smallrye.mutiny.Uni;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.hibernate.reactive.mutiny.Mutiny;
import org.hibernate.reactive.mutiny.impl.MutinySessionImpl;
import org.hibernate.reactive.pool.ReactiveConnection;

/**
 * Statements on many rows, sent on the open transaction's connection and past Hibernate, which would cost several times
 * what the database does. The session's pending changes are sent first; entities that it holds do not see these.
 */
public final class Bulk {
    // From 1,000 on, MariaDB turns a list into a subquery, and may then read and lock the whole table.
    private static final int IDS_PER_LIST = 500;
    // A CASE is searched from its start for each row.
    private static final int ROWS_PER_CASE = 250;
    private static final int CHARACTERS_PER_STATEMENT = 1 << 20;

    private Bulk() {}

    public static <T> Uni<List<T>> select(String sql, Function<Columns, T> reader) {
        return send(connection -> connection.select(sql)).map(rows -> {
            List<T> read = new ArrayList<>(rows.size());
            rows.forEachRemaining(row -> read.add(reader.apply(new Columns(row))));
            return read;
        });
    }

    /** Runs a query in which {@code :ids} stands for a list, in ascending parts. No ids make no query. */
    public static <T> Uni<List<T>> select(String sql, Collection<Long> ids, Function<Columns, T> reader) {
        List<T> read = new ArrayList<>();
        return Steps.forEach(
                        lists(ids),
                        list -> select(sql.replace(":ids", list), reader).invoke(read::addAll))
                .replaceWith(read);
    }

    public static Uni<Void> execute(String sql) {
        return send(connection -> connection.executeUnprepared(sql));
    }

    /** Runs {@code head (ids)}, in ascending parts. No ids make no statement. */
    public static Uni<Void> execute(String head, Collection<Long> ids) {
        return Steps.forEach(lists(ids), list -> execute(head + " " + list));
    }

    /** Runs {@code head VALUES (...), (...) tail}. */
    public static Uni<Void> insert(String head, List<Values> rows, String tail) {
        return Steps.forEach(bySize(rows, Values::length, Integer.MAX_VALUE), part -> execute(sql(head, part, tail)));
    }

    /** The same, for the ids that the rows get. The rows of one such statement get theirs without a gap. */
    public static Uni<List<Long>> insertForIds(String head, List<Values> rows) {
        List<Long> ids = new ArrayList<>();
        return Steps.forEach(
                        bySize(rows, Values::length, Integer.MAX_VALUE),
                        part -> execute(sql(head, part, ""))
                                .chain(() -> select(
                                        "SELECT LAST_INSERT_ID(), @@auto_increment_increment",
                                        row -> List.of(row.nextLong(), row.nextLong())))
                                .map(found -> found.get(0))
                                .invoke(firstAndStep -> LongStream.range(0, part.size())
                                        .forEach(index -> ids.add(firstAndStep.get(0) + index * firstAndStep.get(1)))))
                .replaceWith(ids);
    }

    /**
     * Gives each row, found by its {@code id}, values of its own.
     *
     * @param forAll more assignments, each with a comma after it, or nothing
     */
    public static Uni<Void> update(String table, String forAll, List<String> columns, Map<Long, Values> rows) {
        List<Map.Entry<Long, Values>> sorted = List.copyOf(new TreeMap<>(rows).entrySet());
        return Steps.forEach(
                bySize(sorted, row -> row.getValue().length(), ROWS_PER_CASE),
                part -> execute("UPDATE " + table + " FORCE INDEX (PRIMARY) SET " + forAll
                        + IntStream.range(0, columns.size())
                                .mapToObj(column -> columns.get(column) + " = " + choice(part, column))
                                .collect(Collectors.joining(", "))
                        + " WHERE id IN "
                        + list(part.stream().map(Map.Entry::getKey).toList())));
    }

    /** {@code (1, 2, 3)}. No record has the id that stands in for none. */
    public static String list(Collection<Long> ids) {
        return ids.isEmpty()
                ? "(" + Long.MAX_VALUE + ")"
                : ids.stream().map(String::valueOf).collect(Collectors.joining(",", "(", ")"));
    }

    private static String choice(List<Map.Entry<Long, Values>> rows, int column) {
        String usual = rows.get(0).getValue().literal(column);
        String others = rows.stream()
                .filter(row -> !row.getValue().literal(column).equals(usual))
                .map(row -> " WHEN " + row.getKey() + " THEN " + row.getValue().literal(column))
                .collect(Collectors.joining());
        return others.isEmpty() ? usual : "CASE id" + others + " ELSE " + usual + " END";
    }

    private static String sql(String head, List<Values> rows, String tail) {
        StringBuilder sql =
                new StringBuilder(head.length() + rows.size() * rows.get(0).length() + 100);
        sql.append(head).append(" VALUES ");
        rows.forEach(row -> row.appendTo(sql).append(','));
        sql.setCharAt(sql.length() - 1, ' ');
        return sql.append(tail).toString();
    }

    private static List<String> lists(Collection<Long> ids) {
        return bySize(ids.stream().sorted().distinct().toList(), id -> 0, IDS_PER_LIST).stream()
                .map(Bulk::list)
                .toList();
    }

    private static <T> List<List<T>> bySize(List<T> rows, ToLongFunction<T> characters, int maxRows) {
        List<List<T>> parts = new ArrayList<>();
        int start = 0;
        long size = 0;
        for (int end = 1; end <= rows.size(); end++) {
            size += characters.applyAsLong(rows.get(end - 1));
            if (end == rows.size() || end - start == maxRows || size > CHARACTERS_PER_STATEMENT) {
                parts.add(rows.subList(start, end));
                start = end;
                size = 0;
            }
        }
        return parts;
    }

    private static <T> Uni<T> send(Function<ReactiveConnection, CompletionStage<T>> statement) {
        return Panache.getSession()
                .call(Mutiny.Session::flush)
                .map(session -> ((MutinySessionImpl) session).getReactiveConnection())
                .chain(connection -> Uni.createFrom().completionStage(statement.apply(connection)));
    }
}
