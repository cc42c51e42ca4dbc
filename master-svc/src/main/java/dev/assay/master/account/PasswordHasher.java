package dev.assay.master.account;

import dev.assay.master.rpc.Refusal;
import dev.assay.v1.Problem;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.context.ApplicationScoped;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.text.Normalizer;
import java.util.Base64;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/**
 * PBKDF2, stored as {@code pbkdf2-sha512$iterations$salt$hash}. It runs on one thread behind a short queue, so a flood
 * of sign-ins can take neither the event loop nor more than one core.
 */
@ApplicationScoped
class PasswordHasher {
    private static final String SCHEME = "pbkdf2-sha512";
    private static final int SALT_BYTES = 16;
    private static final int HASH_BYTES = 32;
    private static final int MAX_WAITING = 32;

    private final SecureRandom random = new SecureRandom();
    private final ExecutorService thread = new ThreadPoolExecutor(
            1, 1, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(MAX_WAITING), task -> new Thread(task, "passwords"));
    private final int iterations;

    PasswordHasher(@ConfigProperty(name = "assay.password-iterations", defaultValue = "210000") int iterations) {
        this.iterations = iterations;
    }

    Uni<String> hash(String password) {
        return offload(() -> {
            byte[] salt = new byte[SALT_BYTES];
            random.nextBytes(salt);
            return format(salt, derive(password, salt, iterations));
        });
    }

    Uni<Boolean> matches(String password, String stored) {
        String[] parts = stored.split("\\$", -1);
        Base64.Decoder base64 = Base64.getDecoder();
        return offload(() -> MessageDigest.isEqual(
                base64.decode(parts[3]), derive(password, base64.decode(parts[2]), Integer.parseInt(parts[1]))));
    }

    /** A hash that no password matches, and that takes as long to try as a real one. */
    String decoy() {
        return format(new byte[SALT_BYTES], new byte[HASH_BYTES]);
    }

    @PreDestroy
    void stop() {
        thread.shutdownNow();
    }

    private String format(byte[] salt, byte[] hash) {
        Base64.Encoder base64 = Base64.getEncoder().withoutPadding();
        return SCHEME + "$" + iterations + "$" + base64.encodeToString(salt) + "$" + base64.encodeToString(hash);
    }

    private <T> Uni<T> offload(Supplier<T> work) {
        return Uni.createFrom()
                .completionStage(() -> CompletableFuture.supplyAsync(work, thread))
                .onFailure(RejectedExecutionException.class)
                .transform(full ->
                        Refusal.of("", Problem.Reason.RATE_LIMITED, "too many people are signing in; try again"));
    }

    private static byte[] derive(String password, byte[] salt, int iterations) {
        // Keyboards spell the same accented or full-width letter in different ways.
        char[] normal = Normalizer.normalize(password, Normalizer.Form.NFKC).toCharArray();
        try {
            return SecretKeyFactory.getInstance("PBKDF2WithHmacSHA512")
                    .generateSecret(new PBEKeySpec(normal, salt, iterations, HASH_BYTES * Byte.SIZE))
                    .getEncoded();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("PBKDF2 is not available", e);
        }
    }
}
