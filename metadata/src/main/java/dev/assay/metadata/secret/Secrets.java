package dev.assay.metadata.secret;

import dev.assay.runtime.secret.SealingKey;
import io.quarkus.runtime.Startup;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Seals and opens stored secrets, under keys that are not in the database. */
@Startup
@Singleton
public class Secrets {
    private static final String KEY = "ASSAY_ENCRYPTION_KEY";
    private static final String OLD_KEYS = "ASSAY_OLD_ENCRYPTION_KEYS";

    private final SealingKey key;
    private final List<SealingKey> oldKeys;

    public Secrets(String base64Key) {
        this(base64Key, Optional.empty());
    }

    /** Old keys only open what they once sealed. */
    @Inject
    public Secrets(
            @ConfigProperty(name = KEY) String base64Key,
            @ConfigProperty(name = OLD_KEYS) Optional<List<String>> oldBase64Keys) {
        key = new SealingKey(KEY, base64Key);
        oldKeys = oldBase64Keys.orElse(List.of()).stream()
                .map(old -> new SealingKey("each of " + OLD_KEYS, old))
                .toList();
    }

    public boolean hasOldKeys() {
        return !oldKeys.isEmpty();
    }

    public byte[] seal(String text) {
        return sealBytes(text.getBytes(StandardCharsets.UTF_8));
    }

    public String open(byte[] sealed) {
        return new String(openBytes(sealed), StandardCharsets.UTF_8);
    }

    public byte[] sealBytes(byte[] plain) {
        return key.seal(plain);
    }

    public byte[] openBytes(byte[] sealed) {
        try {
            return key.open(sealed);
        } catch (GeneralSecurityException e) {
            return openWithOldKey(sealed, e);
        }
    }

    /** Empty if it is under the current key already. */
    Optional<byte[]> resealIfOld(byte[] sealed) {
        try {
            key.open(sealed);
            return Optional.empty();
        } catch (GeneralSecurityException e) {
            return Optional.of(sealBytes(openWithOldKey(sealed, e)));
        }
    }

    private byte[] openWithOldKey(byte[] sealed, GeneralSecurityException underCurrentKey) {
        for (SealingKey old : oldKeys) {
            try {
                return old.open(sealed);
            } catch (GeneralSecurityException e) {
                underCurrentKey.addSuppressed(e);
            }
        }
        throw new WrongKeyException(underCurrentKey);
    }
}
