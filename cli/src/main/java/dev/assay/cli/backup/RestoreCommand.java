package dev.assay.cli.backup;

import dev.assay.cli.CommandFailure;
import dev.assay.cli.up.StoredDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "restore",
        description = "Load a backup into a new metadata database. Assay must not be running on it.",
        footer = {
            "%nWithout --dir, ASSAY_DB_URL, ASSAY_DB_USER and ASSAY_DB_PASSWORD select an outside database.",
            "A new directory needs the backup's key in ASSAY_ENCRYPTION_KEY."
        })
public final class RestoreCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "FILE", description = "What 'assay backup' wrote.")
    Path file;

    @Option(names = "--dir", paramLabel = "D", description = "The directory for 'assay up'. Default: .assay")
    @Nullable
    Path directory;

    @Option(names = "--replace", description = "Delete all that the database holds first.")
    boolean replace;

    @Option(names = "--lost-key", description = "Restore although the key does not open the backup's passwords.")
    boolean lostKey;

    @Override
    public Integer call() throws InterruptedException {
        try {
            // A damaged file or a wrong key must be refused before anything is deleted.
            KeyCheck keys = new KeyCheck(StoredDatabase.knownKeys(directory, System.getenv()));
            BackupFile.read(file, keys);
            if (keys.areKeysWrong() && !lostKey) {
                throw new CommandFailure(
                        "the passwords in " + file
                                + " were encrypted under another key. Set ASSAY_ENCRYPTION_KEY to it, or add --lost-key and enter them all again");
            }
            try (StoredDatabase database = StoredDatabase.toWrite(
                            directory, System.getenv(), spec.commandLine().getErr());
                    Connection connection = database.connect()) {
                long rows = Restoration.load(file, connection, replace);
                spec.commandLine()
                        .getOut()
                        .printf("Restored %d rows. Users, passwords and tokens are those of the backup.%n", rows);
            }
        } catch (SQLException | IOException e) {
            throw new CommandFailure("could not restore " + file + ": " + e.getMessage(), e);
        }
        return 0;
    }
}
