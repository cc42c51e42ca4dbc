package dev.assay.metadata.channel;

import dev.assay.metadata.database.Filter;
import dev.assay.metadata.database.Sql;
import dev.assay.v1.Channel;
import io.quarkus.hibernate.reactive.panache.Panache;
import io.smallrye.mutiny.Uni;
import io.vertx.core.json.Json;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The statements on channels. */
@ApplicationScoped
public class ChannelStore {
    public Uni<Set<String>> names() {
        return Sql.select(String.class, "select name from ChannelRow").map(Set::copyOf);
    }

    public Uni<Optional<ChannelRow>> find(String name) {
        return Sql.select(ChannelRow.class, "from ChannelRow where name = ?1", name)
                .map(rows -> rows.stream().findFirst());
    }

    public Uni<List<String>> namesOf(Channel.Type type) {
        return Sql.select(String.class, "select name from ChannelRow where type = ?1", type);
    }

    /** Finds a channel in order to change it. */
    public Uni<Optional<ChannelRow>> lock(String name) {
        return Sql.selectNative(Long.class, "SELECT id FROM channel WHERE name = ?1 FOR UPDATE", name)
                .chain(() -> find(name));
    }

    public Uni<List<ChannelRow>> page(int offset, int limit) {
        return new Filter().page(ChannelRow.class, "from ChannelRow", "name", offset, limit);
    }

    public Uni<Integer> count() {
        return new Filter().count("from ChannelRow");
    }

    public Uni<Void> insert(ChannelRow channel) {
        return Panache.getSession().chain(session -> session.persist(channel));
    }

    public Uni<Void> delete(ChannelRow channel) {
        return Panache.getSession().chain(session -> session.remove(channel));
    }

    /** One of the checks whose {@code alert_list} names the channel, as {@code DATASET / CHECK}. */
    public Uni<Optional<String>> findUser(String name) {
        return Sql.selectNative(
                        String.class,
                        "SELECT CONCAT(d.dataset_name, ' / ', c.check_name) FROM dataset_check c"
                                + " JOIN dataset d ON d.id = c.dataset_id WHERE LOCATE(?1, c.alert_list) > 0 LIMIT 1",
                        Json.encode(name))
                .chain(users -> users.isEmpty()
                        ? Sql.select(
                                String.class,
                                "select datasetName || ' / reprocess_channel' from DatasetRow where reprocessChannel = ?1 order by id limit 1",
                                name)
                        : Uni.createFrom().item(users))
                .map(users -> users.stream().findFirst());
    }

    /** {@code warning} is empty unless some recipients were refused. */
    public Uni<Void> recordSent(String name, Instant time, String warning) {
        return Sql.execute(
                        "UPDATE channel SET last_sent_at = ?2, last_error = ?3, failing_since = NULL WHERE name = ?1",
                        name,
                        time,
                        warning)
                .replaceWithVoid();
    }

    public Uni<Void> recordError(String name, Instant time, String error) {
        return Sql.execute(
                        "UPDATE channel SET failing_since = COALESCE(failing_since, ?2), last_error = ?3 WHERE name = ?1",
                        name,
                        time,
                        error)
                .replaceWithVoid();
    }
}
