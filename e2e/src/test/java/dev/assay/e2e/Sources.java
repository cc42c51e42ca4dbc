package dev.assay.e2e;

import dev.assay.testkit.TestDatabase;
import dev.assay.testkit.TestServer;
import java.util.Locale;
import java.util.Map;

/** A test's database as a data source, which is named after it. */
final class Sources {
    static final Map<String, String> PASSWORDS = Map.of(
            "MYSQL_PASSWORD",
            TestServer.MYSQL.password(),
            "POSTGRES_PASSWORD",
            TestServer.POSTGRES.password(),
            "TRINO_PASSWORD",
            "");

    private Sources() {}

    /** The first eight lines of an {@code assay.yml}. More keys of the source may follow. */
    static String yaml(TestDatabase database) {
        TestServer server = database.server();
        return """
                data_sources:
                  - name: %s
                    engine: %s
                    host: %s
                    port: %d
                    user: %s
                    password: ${%s_PASSWORD}
                    %s: %s
                """.formatted(
                        database.name(),
                        server.name().toLowerCase(Locale.ROOT),
                        server.host(),
                        server.port(),
                        server.user(),
                        server,
                        server == TestServer.MYSQL ? "db_name" : "catalog",
                        server == TestServer.MYSQL ? database.name() : database.catalog());
    }

    static String dataset(TestDatabase database, String table) {
        return database.name() + "." + database.schema() + "." + table;
    }
}
