package dev.assay.e2e;

import dev.assay.e2e.faults.Database;
import dev.assay.e2e.faults.Host;
import java.io.IOException;
import java.nio.file.Path;

/** A database server whose account for Assay is admitted only over TLS. Its certificate names 127.0.0.1. */
record SecureDatabase(Database server, Authority authority) implements AutoCloseable {
    static final String USER = "assay";
    static final String PASSWORD = "the password of the metadata";

    static SecureDatabase start(Path folder) throws IOException {
        Authority authority = Authority.create(folder.resolve("database-authority"));
        Authority.Issued issued = authority.issue("database.example");
        String given = System.getenv("ASSAY_DB_PROGRAM");
        Database server = Database.start(
                "secure",
                Command.ROOT,
                folder,
                given == null ? Host.provide(Command.ROOT, "database") : given,
                "--ssl-cert=" + issued.certificate(),
                "--ssl-key=" + issued.key());
        server.create();
        server.execute("CREATE USER " + USER + " IDENTIFIED BY '" + PASSWORD + "' REQUIRE SSL");
        return new SecureDatabase(server, authority);
    }

    /** Returns the {@code ASSAY_DB_URL} of a new, empty database. */
    String create(String name) {
        server.execute("CREATE DATABASE " + name, "GRANT ALL ON " + name + ".* TO " + USER);
        return "mysql://127.0.0.1:" + server.node().port() + "/" + name;
    }

    @Override
    public void close() {
        server.node().close();
    }
}
