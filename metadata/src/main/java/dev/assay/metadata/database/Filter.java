package dev.assay.metadata.database;

import io.smallrye.mutiny.Uni;
import java.util.ArrayList;
import java.util.List;

/** An HQL {@code where} clause, built from the conditions that a request turns on. */
public final class Filter {
    private final List<String> conditions = new ArrayList<>();
    private final List<Object> parameters = new ArrayList<>();

    /** Adds {@code condition}, in which {@code ?} stands for {@code value}, if it is {@code wanted}. */
    public Filter when(boolean wanted, String condition, Object value) {
        if (wanted) {
            parameters.add(value);
            conditions.add(condition.replace("?", "?" + parameters.size()));
        }
        return this;
    }

    /** Asks for {@code text} within a field, in any letter case, unless it is empty. */
    public Filter containing(String field, String text) {
        return when(!text.isEmpty(), "locate(lower(?), lower(" + field + ")) > 0", text);
    }

    /** One page of {@code select ... from ...}, with this filter and the given order. */
    public <T> Uni<List<T>> page(Class<T> type, String selectFrom, String order, int offset, int limit) {
        return Sql.select(
                type,
                selectFrom + where() + " order by " + order + " limit " + limit + " offset " + offset,
                parameters.toArray());
    }

    public Uni<Integer> count(String from) {
        return Sql.select(Long.class, "select count(*) " + from + where(), parameters.toArray())
                .map(counts -> counts.get(0).intValue());
    }

    private String where() {
        return conditions.isEmpty() ? "" : " where " + String.join(" and ", conditions);
    }
}
