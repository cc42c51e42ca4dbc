package dev.assay.cli.up;

import dev.assay.cli.CommandFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;

/**
 * An installation's secrets: made at its first start, or taken from the environment then, and kept in its directory.
 * The admin's are absent once their owner has deleted the files.
 */
record Secrets(
        Optional<String> adminPassword,
        Optional<String> adminToken,
        String encryptionKey,
        String workerToken,
        String metadataPassword,
        String databaseAdminPassword,
        String demoPassword) {
    private static final String KEY_FILE = "secrets/encryption.key";
    private static final SecureRandom RANDOM = new SecureRandom();

    static Secrets load(StateDirectory state, Map<String, String> environment) throws IOException {
        String givenKey = environment.getOrDefault("ASSAY_ENCRYPTION_KEY", "");
        if (!givenKey.isEmpty() && !givenKey.matches("[A-Za-z0-9+/]{43}=?")) {
            throw new CommandFailure(
                    "ASSAY_ENCRYPTION_KEY must be 32 bytes in Base64, as from 'openssl rand -base64 32'");
        }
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
        if (!givenKey.isEmpty() && !givenKey.equals(key)) {
            throw new CommandFailure("ASSAY_ENCRYPTION_KEY differs from " + state.resolve(KEY_FILE)
                    + ", which encrypts the stored passwords: unset the variable");
        }
        String workerToken = keep(state, "secrets/worker.token", given(environment, "ASSAY_WORKER_TOKEN", hex(32)));
        return new Secrets(
                state.read("admin.password"),
                state.read("admin.token"),
                key,
                given(environment, "ASSAY_WORKER_TOKEN", workerToken),
                keep(state, "secrets/db.password", hex(16)),
                keep(state, "secrets/db-admin.password", hex(16)),
                keep(state, "secrets/demo.password", hex(16)));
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
