package dev.assay.metadata.profile;

import dev.assay.metadata.database.Messages;
import dev.assay.metadata.database.Sql;
import dev.assay.v1.Profile;
import io.quarkus.hibernate.reactive.panache.Panache;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.Optional;

/** Reads and replaces profiles, in the open transaction. */
@ApplicationScoped
public class ProfileStore {
    public Uni<Optional<Profile>> of(long datasetId) {
        return Panache.getSession()
                .chain(session -> session.find(ProfileRow.class, datasetId))
                .map(row -> Optional.ofNullable(row).map(found -> Messages.read(Profile.parser(), found.profile)));
    }

    public Uni<Void> replace(long datasetId, Profile profile) {
        return Sql.execute(
                        "REPLACE INTO dataset_profile (dataset_id, profile) VALUES (?1, ?2)",
                        datasetId,
                        profile.toByteArray())
                .replaceWithVoid();
    }
}
