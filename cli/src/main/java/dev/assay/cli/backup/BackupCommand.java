package dev.assay.cli.backup;

import dev.assay.cli.CommandFailure;
import dev.assay.cli.up.StoredDatabase;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "backup",
        description = "Write the metadata database to a file. Assay may keep running.",
        footer = "%nWithout --dir, ASSAY_DB_URL, ASSAY_DB_USER and ASSAY_DB_PASSWORD select an outside database.")
public final class BackupCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "FILE", description = "The file to write, such as assay.sql.gz. It must not exist.")
    Path file;

    @Option(names = "--dir", paramLabel = "D", description = "The directory of 'assay up'. Default: .assay")
    @Nullable
    Path directory;

    @Override
    public Integer call() throws InterruptedException {
        if (Files.exists(file)) {
            throw new CommandFailure(file + " exists already: choose another name");
        }
        try (StoredDatabase database = StoredDatabase.toRead(
                        directory, System.getenv(), spec.commandLine().getErr());
                Connection connection = database.connect()) {
            long rows = write(connection);
            spec.commandLine()
                    .getOut()
                    .printf(
                            "Wrote %d rows to %s. Its passwords open only with the encryption key: keep a copy of that elsewhere.%n",
                            rows, file);
        } catch (SQLException e) {
            throw new CommandFailure("could not read the database: " + e.getMessage(), e);
        } catch (IOException e) {
            throw new CommandFailure("could not write " + file + ": " + e, e);
        }
        return 0;
    }

    // The file gets its name only when it is whole. A temporary file is its owner's alone.
    private long write(Connection connection) throws IOException, SQLException {
        Path draft = Files.createTempFile(file.toAbsolutePath().getParent(), ".backup", ".new");
        try {
            long rows;
            try (OutputStream bytes = Files.newOutputStream(draft);
                    Writer out = new BufferedWriter(new OutputStreamWriter(
                            file.toString().endsWith(".sql") ? bytes : new GZIPOutputStream(bytes, 1 << 16),
                            StandardCharsets.UTF_8))) {
                rows = Dump.write(connection, out);
            }
            try (FileChannel written = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                written.force(true);
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            return rows;
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
