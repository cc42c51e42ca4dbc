package dev.assay.engine.source;

import dev.assay.testkit.TestDatabase;
import dev.assay.testkit.TestServer;
import java.util.Locale;

/** Settings that reach a test's database. */
public final class TestSources {
    private TestSources() {}

    /** The name of a table on Trino whose one row, with the column n, comes after 100 seconds. */
    public static String slowTable(TestDatabase trino) {
        trino.execute("""
                CREATE TABLE IF NOT EXISTS blackhole.default.slow (n INT)
                WITH (split_count = 1, pages_per_split = 1, rows_per_page = 1, page_processing_delay = '100s')""");
        return "blackhole.default.slow";
    }

    public static SourceSettings.Builder settings(TestDatabase database) {
        TestServer server = database.server();
        SourceSettings.Builder settings = switch (server) {
            case MYSQL ->
                SourceSettings.builder(SourceEngine.valueOf(server.product().toUpperCase(Locale.ROOT)), server.host())
                        .database(database.name());
            case TRINO ->
                SourceSettings.builder(SourceEngine.TRINO, server.host())
                        .catalog(database.catalog())
                        .database(database.name());
            case POSTGRES ->
                SourceSettings.builder(SourceEngine.POSTGRES, server.host()).catalog(database.name());
        };
        return settings.port(server.port()).user(server.user()).password(server.password());
    }
}
