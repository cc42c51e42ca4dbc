package dev.assay.engine.source;

import dev.assay.testkit.TestDatabase;
import dev.assay.testkit.TestServer;

/** Settings that reach a test's database. */
public final class TestSources {
    private TestSources() {}

    public static SourceSettings.Builder settings(TestDatabase database) {
        TestServer server = database.server();
        SourceSettings.Builder settings = switch (server) {
            case MYSQL ->
                SourceSettings.builder(SourceEngine.MYSQL, server.host()).database(database.name());
            case TRINO -> throw new IllegalArgumentException("The engine has no connector for Trino");
            case POSTGRES ->
                SourceSettings.builder(SourceEngine.POSTGRES, server.host()).catalog(database.name());
        };
        return settings.port(server.port()).user(server.user()).password(server.password());
    }
}
