package dev.assay.master;

import static java.util.Objects.requireNonNull;

import dev.assay.testkit.TestDatabase;
import dev.assay.testkit.TestServer;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.common.QuarkusTestResourceLifecycleManager;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives the one master that all tests share a fresh metadata database, and its credentials. */
@QuarkusTestResource(MetadataDatabase.class)
public class MetadataDatabase implements QuarkusTestResourceLifecycleManager {
    private @Nullable TestDatabase database;

    @Override
    public Map<String, String> start() {
        database = TestServer.MYSQL.createDatabase();
        Map<String, String> settings = new HashMap<>(database.asMetadataEnvironment());
        settings.put("ASSAY_ENCRYPTION_KEY", Base64.getEncoder().encodeToString(new byte[32]));
        settings.put("ASSAY_ADMIN_PASSWORD", Api.ADMIN_PASSWORD);
        settings.put("ASSAY_ADMIN_TOKEN", Api.ADMIN_TOKEN);
        settings.put("ASSAY_WORKER_TOKEN", Api.WORKER_TOKEN);
        settings.put("test.metadata-database", database.name());
        return settings;
    }

    @Override
    public void stop() {
        requireNonNull(database).close();
    }
}
