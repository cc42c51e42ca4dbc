package dev.assay.metadata.database;

import io.quarkus.hibernate.reactive.panache.Panache;
import io.smallrye.mutiny.Uni;
import java.util.ArrayList;
import java.util.List;
import org.hibernate.reactive.mutiny.Mutiny;
import org.jspecify.annotations.Nullable;

/** Statements in the open transaction, with parameters {@code ?1}, {@code ?2} and so on. */
public final class Sql {
    private static final int ROWS_PER_INSERT = 200;

    private Sql() {}

    /** An HQL query. */
    public static <T> Uni<List<T>> select(Class<T> type, String hql, Object... parameters) {
        return Panache.getSession()
                .chain(session -> bind(session.createSelectionQuery(hql, type), parameters)
                        .getResultList());
    }

    /** A native query. Select columns or ids, never {@code *}. */
    public static <T> Uni<List<T>> selectNative(Class<T> type, String sql, Object... parameters) {
        return Panache.getSession()
                .chain(session ->
                        bind(session.createNativeQuery(sql, type), parameters).getResultList());
    }

    /** A native statement, sent after the session's own pending changes. Returns the rows that it matched. */
    public static Uni<Integer> execute(String sql, @Nullable Object... parameters) {
        return Panache.getSession().call(Mutiny.Session::flush).chain(session -> {
            Mutiny.Query<?> statement = session.createNativeQuery(sql);
            for (int index = 0; index < parameters.length; index++) {
                statement.setParameter(index + 1, parameters[index]);
            }
            return statement.executeUpdate();
        });
    }

    /** Inserts many rows in few statements: {@code head VALUES (...), (...) tail}. */
    public static Uni<Void> insertAll(String head, List<? extends List<?>> rows, String tail) {
        return Steps.forEach(Batches.of(rows, ROWS_PER_INSERT), batch -> {
            List<Object> values = new ArrayList<>();
            List<String> tuples = new ArrayList<>();
            for (List<?> row : batch) {
                List<String> places = new ArrayList<>();
                for (Object value : row) {
                    if (value != null) {
                        values.add(value);
                    }
                    places.add(value == null ? "NULL" : "?" + values.size());
                }
                tuples.add("(" + String.join(", ", places) + ")");
            }
            return execute(head + " VALUES " + String.join(", ", tuples) + " " + tail, values.toArray());
        });
    }

    /** Writes pending changes and lets go of all entities. Each query checks every entity held, so long loops need it. */
    public static Uni<Void> flushAndForget() {
        return Panache.getSession()
                .call(Mutiny.Session::flush)
                .invoke(Mutiny.Session::clear)
                .replaceWithVoid();
    }

    private static <T> Mutiny.SelectionQuery<T> bind(Mutiny.SelectionQuery<T> query, Object... parameters) {
        for (int index = 0; index < parameters.length; index++) {
            query.setParameter(index + 1, parameters[index]);
        }
        return query;
    }
}
