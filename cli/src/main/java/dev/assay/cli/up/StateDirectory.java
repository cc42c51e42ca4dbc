package dev.assay.cli.up;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.assay.cli.CommandFailure;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The directory that holds all of an installation's state. One {@code up} at a time has it. */
final class StateDirectory implements AutoCloseable {
    static final String DEFAULT = ".assay";
    private static final String LOCK_FILE = "up.lock";

    private final Path root;
    private final FileChannel lock;

    private StateDirectory(Path root, FileChannel lock) {
        this.root = root;
        this.lock = lock;
    }

    static StateDirectory open(Path path) {
        return openIfFree(path)
                .orElseThrow(() -> new CommandFailure("another 'assay up' is running on "
                        + path.toAbsolutePath().normalize() + ": stop it, or choose another --dir and --port"));
    }

    static Optional<StateDirectory> openIfFree(Path path) {
        try {
            if (!Files.isDirectory(path)) {
                Files.createDirectories(path);
            }
            Path root = path.toRealPath();
            // The system frees the lock when its process dies, so it is never stale.
            FileChannel lock = FileChannel.open(root.resolve(LOCK_FILE), CREATE, WRITE);
            if (lock.tryLock() == null) {
                lock.close();
                return Optional.empty();
            }
            for (String folder : List.of("logs", "pids", "secrets", "tmp")) {
                createPrivateFolder(root.resolve(folder));
            }
            return Optional.of(new StateDirectory(root, lock));
        } catch (AccessDeniedException e) {
            throw new CommandFailure("--dir: this user may not write to " + e.getFile(), e);
        } catch (FileAlreadyExistsException e) {
            throw new CommandFailure("--dir: " + e.getFile() + " is a file, not a directory", e);
        } catch (IOException e) {
            throw new CommandFailure("--dir: cannot use " + e.getMessage(), e);
        }
    }

    /** Whether an {@code up} has the directory, which this leaves as it is. */
    static boolean isInUse(Path path) {
        try (FileChannel lock = FileChannel.open(path.resolve(LOCK_FILE))) {
            return lock.tryLock(0, Long.MAX_VALUE, true) == null;
        } catch (IOException neverUsed) {
            return false;
        }
    }

    static void createPrivateFolder(Path folder) throws IOException {
        Files.createDirectories(
                folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }

    static void deleteTree(Path folder) throws IOException {
        if (Files.exists(folder)) {
            try (Stream<Path> paths = Files.walk(folder)) {
                for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(path);
                }
            }
        }
    }

    Path root() {
        return root;
    }

    Path resolve(String name) {
        return root.resolve(name);
    }

    Path log(String process) {
        return root.resolve("logs").resolve(process + ".log");
    }

    Optional<String> read(String name) throws IOException {
        Path file = root.resolve(name);
        return Files.exists(file) ? Optional.of(Files.readString(file).strip()) : Optional.empty();
    }

    /** Writes a file that only its owner can read, whole or not at all. */
    void write(String name, String line) throws IOException {
        Path file = root.resolve(name);
        Path draft = file.resolveSibling("." + file.getFileName() + ".new");
        Files.deleteIfExists(draft);
        try (FileChannel channel = FileChannel.open(
                draft,
                Set.of(CREATE_NEW, WRITE, SYNC),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")))) {
            channel.write(ByteBuffer.wrap((line + "\n").getBytes(StandardCharsets.UTF_8)));
        }
        Files.move(draft, file, ATOMIC_MOVE);
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
