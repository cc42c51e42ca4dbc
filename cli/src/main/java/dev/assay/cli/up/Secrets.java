package dev.assay.cli.up;

import dev.assay.cli.CommandFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An installation's secrets: made at its first start, or taken from the environment then, and kept in its directory.
 * The admin's are absent once their owner has deleted the files.
 */
record Secrets(
        Optional<String> adminPassword,
        Optional<String> adminToken,
        String encryptionKey,
        List<String> oldEncryptionKeys,
        String workerToken,
        String metricsToken,
        String metadataPassword,
        String databaseAdminPassword,
        String demoPassword) {
    private static final String KEY_FILE = "secrets/encryption.key";
    static final String METADATA_PASSWORD_FILE = "secrets/db.password";
    /** They stay, since earlier backups need them. */
    private static final String OLD_KEYS_FILE = "secrets/old-encryption.keys";

    private static final SecureRandom RANDOM = new SecureRandom();

    static Secrets load(StateDirectory state, Map<String, String> environment) throws IOException {
        String givenKey = givenKey(environment);
        if (state.read(KEY_FILE).isEmpty()) {
            if (!Files.exists(state.resolve(PrivateDatabase.FOLDER))) {
                keep(state, "admin.password", given(environment, "ASSAY_ADMIN_PASSWORD", hex(12)));
                keep(state, "admin.token", given(environment, "ASSAY_ADMIN_TOKEN", hex(32)));
            } else if (givenKey.isEmpty()) {
                throw new CommandFailure(state.resolve(KEY_FILE) + " is missing, and the stored passwords cannot be"
                        + " read without it: restore the file, or set ASSAY_ENCRYPTION_KEY");
            }
        }
        String key = keep(state, KEY_FILE, givenKey.isEmpty() ? newKey() : givenKey);
        if (!givenKey.isEmpty() && !givenKey.equals(key) && !oldKeys(state).contains(givenKey)) {
            throw new CommandFailure("ASSAY_ENCRYPTION_KEY differs from " + state.resolve(KEY_FILE)
                    + ", which encrypts the stored passwords: unset the variable");
        }
        String workerToken = keep(state, "secrets/worker.token", given(environment, "ASSAY_WORKER_TOKEN", hex(32)));
        return new Secrets(
                state.read("admin.password"),
                state.read("admin.token"),
                key,
                Stream.concat(
                                oldKeys(state).stream(),
                                keys(environment.getOrDefault("ASSAY_OLD_ENCRYPTION_KEYS", "")).stream())
                        .toList(),
                given(environment, "ASSAY_WORKER_TOKEN", workerToken),
                given(environment, "ASSAY_METRICS_TOKEN", keep(state, "metrics.token", hex(32))),
                keep(state, METADATA_PASSWORD_FILE, hex(16)),
                keep(state, "secrets/db-admin.password", hex(16)),
                keep(state, "secrets/demo.password", hex(16)));
    }

    /** The old key is saved first, so that no interruption can lose it. */
    static void rotateKey(StateDirectory state) throws IOException {
        Optional<String> key = state.read(KEY_FILE);
        if (key.isPresent()) {
            addOldKey(state, key.get());
            state.write(KEY_FILE, newKey());
        }
    }

    /** Makes sure that the directory knows the key of a backup that is about to be restored into it. */
    static void adoptKey(StateDirectory state, Map<String, String> environment) throws IOException {
        String givenKey = givenKey(environment);
        if (givenKey.isEmpty() && state.read(KEY_FILE).isEmpty()) {
            throw new CommandFailure("set ASSAY_ENCRYPTION_KEY to the backup's key, which was in " + KEY_FILE
                    + ": its stored passwords cannot be read without it");
        }
        if (!givenKey.isEmpty() && !keep(state, KEY_FILE, givenKey).equals(givenKey)) {
            addOldKey(state, givenKey);
        }
    }

    static List<String> keysIn(Map<String, String> environment) {
        return keys(givenKey(environment) + "," + environment.getOrDefault("ASSAY_OLD_ENCRYPTION_KEYS", ""));
    }

    static List<String> keysIn(Path directory) throws IOException {
        List<String> found = new ArrayList<>();
        for (Path file : List.of(directory.resolve(KEY_FILE), directory.resolve(OLD_KEYS_FILE))) {
            if (Files.exists(file)) {
                found.addAll(keys(Files.readString(file)));
            }
        }
        return found;
    }

    /** For someone who keeps the variable's value as their only copy of the key. */
    Optional<String> warningAbout(Map<String, String> environment) {
        return Optional.of(givenKey(environment))
                .filter(given -> !given.isEmpty() && !given.equals(encryptionKey))
                .map(old -> "warning: ASSAY_ENCRYPTION_KEY is an old key. New backups need the one in " + KEY_FILE);
    }

    private static String givenKey(Map<String, String> environment) {
        String key = environment.getOrDefault("ASSAY_ENCRYPTION_KEY", "").strip();
        if (!key.isEmpty() && !key.matches("[A-Za-z0-9+/]{43}=?")) {
            throw new CommandFailure(
                    "ASSAY_ENCRYPTION_KEY must be 32 bytes in Base64, as from 'openssl rand -base64 32'");
        }
        return key;
    }

    private static void addOldKey(StateDirectory state, String key) throws IOException {
        state.write(
                OLD_KEYS_FILE,
                Stream.concat(Stream.of(key), oldKeys(state).stream())
                        .distinct()
                        .collect(Collectors.joining(",")));
    }

    private static List<String> oldKeys(StateDirectory state) throws IOException {
        return keys(state.read(OLD_KEYS_FILE).orElse(""));
    }

    private static List<String> keys(String list) {
        return Stream.of(list.split(","))
                .map(String::strip)
                .filter(key -> !key.isEmpty())
                .toList();
    }

    private static String given(Map<String, String> environment, String variable, String otherwise) {
        String value = environment.getOrDefault(variable, "");
        return value.isEmpty() ? otherwise : value;
    }

    private static String keep(StateDirectory state, String file, String first) throws IOException {
        Optional<String> stored = state.read(file);
        if (stored.isEmpty()) {
            state.write(file, first);
        }
        return stored.orElse(first);
    }

    private static String newKey() {
        return Base64.getEncoder().encodeToString(random(32));
    }

    private static String hex(int bytes) {
        return HexFormat.of().formatHex(random(bytes));
    }

    private static byte[] random(int count) {
        byte[] bytes = new byte[count];
        RANDOM.nextBytes(bytes);
        return bytes;
    }

    @Override
    public String toString() {
        return "Secrets";
    }
}
