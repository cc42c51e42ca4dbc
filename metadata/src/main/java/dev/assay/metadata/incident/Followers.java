package dev.assay.metadata.incident;

import dev.assay.metadata.database.Sql;
import dev.assay.metadata.database.Steps;
import io.smallrye.mutiny.Uni;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** The statements on results that are told within another's alert, and so share its {@code alert_tag}. */
public final class Followers {
    private Followers() {}

    public static Uni<Void> add(Map<Long, Long> leadByFollower) {
        if (leadByFollower.isEmpty()) {
            return Steps.done();
        }
        List<Long> leads = leadByFollower.values().stream().distinct().toList();
        // A sender that ends a lead's delivery holds this lock, so either it sees the followers or they see its tag.
        return Sql.selectNative(Long.class, "SELECT id FROM result WHERE id IN (?1) ORDER BY id FOR UPDATE", leads)
                .chain(() -> Sql.insertAll(
                        "INSERT INTO result_follower (result_id, lead_result_id)",
                        leadByFollower.entrySet().stream()
                                .map(pair -> List.of(pair.getKey(), pair.getValue()))
                                .toList(),
                        "ON DUPLICATE KEY UPDATE lead_result_id = VALUES(lead_result_id)"))
                .chain(() -> copyTags("f.result_id", leadByFollower.keySet()));
    }

    /** To be called whenever these results' tags have changed. */
    public static Uni<Void> copyTags(Collection<Long> leadIds) {
        return leadIds.isEmpty() ? Steps.done() : copyTags("f.lead_result_id", leadIds);
    }

    private static Uni<Void> copyTags(String column, Collection<Long> ids) {
        return Sql.execute(
                        "UPDATE result_follower f STRAIGHT_JOIN result l ON l.id = f.lead_result_id"
                                + " STRAIGHT_JOIN result r ON r.id = f.result_id SET r.alert_tag = l.alert_tag WHERE "
                                + column + " IN (?1)",
                        ids)
                .replaceWithVoid();
    }
}
