package dev.assay.metadata.queue;

import dev.assay.metadata.database.Sql;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Counts the connections that leases hold on each source. */
@ApplicationScoped
public class SourceGates {
    /** A hint that takes no lock: it keeps one busy source from filling every claim. */
    public Uni<List<Long>> fullSources() {
        return Sql.selectNative(Long.class, """
                SELECT g.data_source_id FROM job j JOIN source_gate g ON g.data_source_id = j.data_source_id
                WHERE j.state = 'LEASED' GROUP BY g.data_source_id, g.max_connections
                HAVING SUM(j.connections) >= g.max_connections""");
    }

    /** Counts under the gates' locks, so the answer holds until this transaction ends. */
    public Uni<Map<Long, Gate>> lock(Collection<Long> sourceIds) {
        if (sourceIds.isEmpty()) {
            return Uni.createFrom().item(Map.of());
        }
        return numbersBySource(
                        "SELECT data_source_id, max_connections FROM source_gate WHERE data_source_id IN (?1) ORDER BY data_source_id FOR UPDATE",
                        sourceIds)
                .chain(caps -> numbersBySource(
                                "SELECT data_source_id, SUM(connections) FROM job WHERE data_source_id IN (?1) AND state = 'LEASED' GROUP BY data_source_id",
                                sourceIds)
                        .map(used -> caps.entrySet().stream()
                                .collect(Collectors.toMap(
                                        Map.Entry::getKey,
                                        cap -> new Gate(cap.getValue(), used.getOrDefault(cap.getKey(), 0))))));
    }

    private static Uni<Map<Long, Integer>> numbersBySource(String sql, Collection<Long> sourceIds) {
        return Sql.selectNative(Object[].class, sql, sourceIds)
                .map(rows -> rows.stream()
                        .collect(Collectors.toMap(row -> (Long) row[0], row -> ((Number) row[1]).intValue())));
    }

    /** A source's cap, and how much of it is taken. */
    public record Gate(int cap, int used) {}
}
