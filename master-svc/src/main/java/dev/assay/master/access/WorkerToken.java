package dev.assay.master.access;

import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** The one credential that all workers share. */
@Startup
@Singleton
public class WorkerToken {
    private static final String VARIABLE = "ASSAY_WORKER_TOKEN";

    private final byte[] hash;

    WorkerToken(@ConfigProperty(name = VARIABLE) Optional<String> token) {
        hash = hashOf(Tokens.configured(VARIABLE, token.orElse("")));
    }

    /** Compares hashes in constant time, so that timing tells nothing of the token, not even its length. */
    public boolean matches(String secret) {
        return MessageDigest.isEqual(hash, hashOf(secret));
    }

    private static byte[] hashOf(String secret) {
        return Tokens.hash(secret).getBytes(StandardCharsets.US_ASCII);
    }
}
