package dev.assay.metadata.secret;

import io.quarkus.runtime.Startup;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import javax.crypto.Cipher;
import javax.crypto.SecretKey;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** AES-GCM under a key that is not in the database. A sealed value is a format byte, a nonce and the cipher text. */
@Startup
@Singleton
public class Secrets {
    private static final String KEY = "ASSAY_ENCRYPTION_KEY";
    private static final String OLD_KEYS = "ASSAY_OLD_ENCRYPTION_KEYS";
    private static final byte FORMAT = 1;
    private static final int KEY_BYTES = 32;
    private static final int NONCE_BYTES = 12;
    private static final int HEADER_BYTES = 1 + NONCE_BYTES;
    private static final int TAG_BITS = 128;

    private final SecureRandom random = new SecureRandom();
    private final SecretKey key;
    private final List<SecretKey> oldKeys;

    public Secrets(String base64Key) {
        this(base64Key, Optional.empty());
    }

    /** Old keys only open what they once sealed. */
    @Inject
    public Secrets(
            @ConfigProperty(name = KEY) String base64Key,
            @ConfigProperty(name = OLD_KEYS) Optional<List<String>> oldBase64Keys) {
        key = decode(KEY, base64Key);
        oldKeys = oldBase64Keys.orElse(List.of()).stream()
                .map(old -> decode("each of " + OLD_KEYS, old))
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
        byte[] header = new byte[HEADER_BYTES];
        random.nextBytes(header);
        header[0] = FORMAT;
        try {
            byte[] body = cipher(Cipher.ENCRYPT_MODE, key, header).doFinal(plain);
            return ByteBuffer.allocate(HEADER_BYTES + body.length)
                    .put(header)
                    .put(body)
                    .array();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("AES-GCM is not available", e);
        }
    }

    public byte[] openBytes(byte[] sealed) {
        try {
            return open(key, sealed);
        } catch (GeneralSecurityException e) {
            return openWithOldKey(sealed, e);
        }
    }

    /** Empty if it is under the current key already. */
    Optional<byte[]> resealIfOld(byte[] sealed) {
        try {
            open(key, sealed);
            return Optional.empty();
        } catch (GeneralSecurityException e) {
            return Optional.of(sealBytes(openWithOldKey(sealed, e)));
        }
    }

    private byte[] openWithOldKey(byte[] sealed, GeneralSecurityException underCurrentKey) {
        for (SecretKey old : oldKeys) {
            try {
                return open(old, sealed);
            } catch (GeneralSecurityException e) {
                underCurrentKey.addSuppressed(e);
            }
        }
        throw new WrongKeyException(underCurrentKey);
    }

    private static byte[] open(SecretKey key, byte[] sealed) throws GeneralSecurityException {
        return cipher(Cipher.DECRYPT_MODE, key, sealed).doFinal(sealed, HEADER_BYTES, sealed.length - HEADER_BYTES);
    }

    private static Cipher cipher(int mode, SecretKey key, byte[] header) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, key, new GCMParameterSpec(TAG_BITS, header, 1, NONCE_BYTES));
        cipher.updateAAD(header, 0, 1);
        return cipher;
    }

    private static SecretKey decode(String variable, String base64Key) {
        if (!base64Key.strip().matches("[A-Za-z0-9+/]{43}=?")) {
            throw new IllegalArgumentException(
                    variable + " must be " + KEY_BYTES + " bytes in Base64: make one with `openssl rand -base64 32`");
        }
        return new SecretKeySpec(Base64.getDecoder().decode(base64Key.strip()), "AES");
    }
}
