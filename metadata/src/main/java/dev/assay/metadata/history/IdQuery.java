package dev.assay.metadata.history;

import dev.assay.metadata.database.Sql;
import io.smallrye.mutiny.Uni;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the ids of one page of a table that only grows. The caller names the index, because for {@code ORDER BY id}
 * with a limit both servers like to walk the primary key, which reads the whole table when few rows match.
 */
final class IdQuery {
    private final String table;
    private final List<String> conditions = new ArrayList<>();
    private final List<Object> parameters = new ArrayList<>();
    private List<String> states = List.of();
    private @Nullable String index;

    IdQuery(String table) {
        this.table = table;
    }

    /** Each {@code ?} in {@code condition} stands for the next of {@code values}. */
    IdQuery where(String condition, Object... values) {
        String numbered = condition;
        for (Object value : values) {
            parameters.add(value);
            numbered = numbered.replaceFirst("\\?(?!\\d)", "?" + parameters.size());
        }
        conditions.add(numbered);
        return this;
    }

    /** Asks for one of {@code ids} in {@code column}, unless there is none. The first such call picks the index. */
    IdQuery matching(String column, Collection<Long> ids, String indexName) {
        if (ids.isEmpty()) {
            return this;
        }
        conditions.add(ids.stream().map(String::valueOf).collect(Collectors.joining(", ", column + " IN (", ")")));
        return otherwiseBy(indexName);
    }

    IdQuery matching(String column, long idOrZero, String indexName) {
        return matching(column, idOrZero == 0 ? List.of() : List.of(idOrZero), indexName);
    }

    /** Picks the index, unless an earlier call has. */
    IdQuery otherwiseBy(String indexName) {
        index = index == null ? indexName : index;
        return this;
    }

    IdQuery inStates(Collection<? extends Enum<?>> wanted) {
        states = wanted.stream()
                .map(state -> "'" + state.name() + "'")
                .distinct()
                .toList();
        return this;
    }

    Uni<List<Long>> newest(long beforeId, int limit) {
        return where("id < ?", beforeId).first("id DESC", limit);
    }

    Uni<List<Long>> first(String order, int limit) {
        String tail = " ORDER BY " + order + " LIMIT " + limit;
        String sql;
        if (states.isEmpty()) {
            sql = select(index == null ? "PRIMARY" : index, "TRUE") + tail;
        } else if (index != null) {
            sql = select(index, "state IN (" + String.join(", ", states) + ")") + tail;
        } else {
            // The index is in order within one state only, so each state is read apart.
            sql = states.stream()
                    .map(state -> "(" + select("state", "state = " + state) + tail + ")")
                    .collect(Collectors.joining(" UNION ALL ", "SELECT id FROM (", ") page" + tail));
        }
        return Sql.selectNative(Long.class, sql, parameters.toArray());
    }

    /** The rows of an HQL query in which {@code ?1} is the ids. */
    static <T> Uni<List<T>> load(List<Long> ids, String hql, Function<Object[], T> read) {
        return ids.isEmpty()
                ? Uni.createFrom().item(List.of())
                : Sql.select(Object[].class, hql, ids)
                        .map(rows -> rows.stream().map(read).toList());
    }

    private String select(String indexName, String stateCondition) {
        return "SELECT id FROM " + table + " FORCE INDEX (" + indexName + ") WHERE "
                + Stream.concat(Stream.of(stateCondition), conditions.stream()).collect(Collectors.joining(" AND "));
    }
}
