package dev.assay.cli.up;

import dev.assay.cli.CommandFailure;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An installation's metadata database, for a command other than {@code up}. A private one is started if need be. */
public final class StoredDatabase implements AutoCloseable {
    /** The port on which {@code up} last started its private database. */
    static final String PORT_FILE = "db.port";

    private static final Path DEFAULT_DIRECTORY = Path.of(StateDirectory.DEFAULT);

    private final DatabaseAccount account;
    private final @Nullable Started started;

    private record Started(StateDirectory state, Supervisor supervisor) {}

    private StoredDatabase(DatabaseAccount account, @Nullable Started started) {
        this.account = account;
        this.started = started;
    }

    public static StoredDatabase toRead(@Nullable Path directory, Map<String, String> environment, PrintWriter progress)
            throws IOException, InterruptedException {
        Optional<StoredDatabase> outside = outside(directory, environment);
        if (outside.isPresent()) {
            return outside.get();
        }
        Path root = Objects.requireNonNullElse(directory, DEFAULT_DIRECTORY);
        if (!Files.isDirectory(root.resolve(PrivateDatabase.FOLDER))) {
            throw new CommandFailure(root + " holds no database: name the --dir of 'assay up', or set ASSAY_DB_URL");
        }
        Optional<StateDirectory> free = StateDirectory.openIfFree(root);
        if (free.isPresent()) {
            return start(free.get(), environment, progress);
        }
        if (!Files.exists(root.resolve(PORT_FILE))) {
            throw new CommandFailure("the 'assay up' on " + root + " has not told its database's port: restart it");
        }
        return new StoredDatabase(
                PrivateDatabase.metadata(
                        Integer.parseInt(
                                Files.readString(root.resolve(PORT_FILE)).strip()),
                        Files.readString(root.resolve(Secrets.METADATA_PASSWORD_FILE))
                                .strip()),
                null);
    }

    public static StoredDatabase toWrite(
            @Nullable Path directory, Map<String, String> environment, PrintWriter progress)
            throws IOException, InterruptedException {
        Optional<StoredDatabase> outside = outside(directory, environment);
        if (outside.isPresent()) {
            return outside.get();
        }
        Path root = Objects.requireNonNullElse(directory, DEFAULT_DIRECTORY);
        StateDirectory state = StateDirectory.openIfFree(root)
                .orElseThrow(() -> new CommandFailure("'assay up' is running on " + root + ": stop it first"));
        Secrets.adoptKey(state, environment);
        return start(state, environment, progress);
    }

    /** The encryption keys in the environment and, unless that names an outside database, in the directory. */
    public static List<String> knownKeys(@Nullable Path directory, Map<String, String> environment) throws IOException {
        List<String> keys = new ArrayList<>(Secrets.keysIn(environment));
        if (DatabaseAccount.outside(environment).isEmpty()) {
            keys.addAll(Secrets.keysIn(Objects.requireNonNullElse(directory, DEFAULT_DIRECTORY)));
        }
        return keys;
    }

    public Connection connect() throws SQLException {
        return account.connect();
    }

    @Override
    public void close() throws IOException {
        if (started != null) {
            try {
                started.supervisor().stop();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
            started.state().close();
        }
    }

    private static Optional<StoredDatabase> outside(@Nullable Path directory, Map<String, String> environment) {
        System.setProperty("mariadb.logging.disable", "true");
        Optional<DatabaseAccount> account = DatabaseAccount.outside(environment);
        if (account.isPresent() && directory != null) {
            throw new CommandFailure("both --dir and ASSAY_DB_URL name a database: leave one out");
        }
        account.ifPresent(DatabaseAccount::requireUsable);
        return account.map(found -> new StoredDatabase(found, null));
    }

    private static StoredDatabase start(StateDirectory state, Map<String, String> environment, PrintWriter progress)
            throws IOException, InterruptedException {
        Supervisor supervisor = new Supervisor(state, progress);
        supervisor.stopLeftovers();
        PrivateDatabase database = new PrivateDatabase(state, Secrets.load(state, environment), Addresses.freePort());
        StoredDatabase stored = new StoredDatabase(database.metadata(), new Started(state, supervisor));
        try {
            database.start(supervisor, environment, progress);
            database.markUsed();
        } catch (IOException | RuntimeException e) {
            stored.close();
            throw e;
        }
        return stored;
    }
}
