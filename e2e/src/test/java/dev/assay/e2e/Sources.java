package dev.assay.e2e;

import dev.assay.testkit.TestDatabase;
import dev.assay.testkit.TestServer;
import java.util.Map;

/** A test's database as a data source, which is named after it. */
final class Sources {
    static final Map<String, String> PASSWORDS =
            Map.of("MYSQL_PASSWORD", TestServer.MYSQL.password(), "POSTGRES_PASSWORD", TestServer.POSTGRES.password());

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
                        server == TestServer.MYSQL ? "mysql" : "postgres",
                        server.host(),
                        server.port(),
                        server.user(),
                        server,
                        server == TestServer.MYSQL ? "db_name" : "catalog",
                        database.name());
    }

    static String dataset(TestDatabase database, String table) {
        return database.name() + "." + (database.server() == TestServer.MYSQL ? database.name() : "public") + "."
                + table;
    }
}
