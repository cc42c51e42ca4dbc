package dev.assay.metadata.secret;

import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Base64;
import javax.crypto.Cipher;
import javax.crypto.SecretKey;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** AES-GCM under a key that is not in the database. A sealed value is a format byte, a nonce and the cipher text. */
@Startup
@Singleton
public class Secrets {
    private static final byte FORMAT = 1;
    private static final int KEY_BYTES = 32;
    private static final int NONCE_BYTES = 12;
    private static final int HEADER_BYTES = 1 + NONCE_BYTES;
    private static final int TAG_BITS = 128;

    private final SecureRandom random = new SecureRandom();
    private final SecretKey key;

    public Secrets(@ConfigProperty(name = "ASSAY_ENCRYPTION_KEY") String base64Key) {
        key = new SecretKeySpec(decode(base64Key), "AES");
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
            byte[] body = cipher(Cipher.ENCRYPT_MODE, header).doFinal(plain);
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
            return cipher(Cipher.DECRYPT_MODE, sealed).doFinal(sealed, HEADER_BYTES, sealed.length - HEADER_BYTES);
        } catch (GeneralSecurityException e) {
            throw new WrongKeyException(e);
        }
    }

    private Cipher cipher(int mode, byte[] header) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, key, new GCMParameterSpec(TAG_BITS, header, 1, NONCE_BYTES));
        cipher.updateAAD(header, 0, 1);
        return cipher;
    }

    private static byte[] decode(String base64Key) {
        if (!base64Key.strip().matches("[A-Za-z0-9+/]{43}=?")) {
            throw new IllegalArgumentException("ASSAY_ENCRYPTION_KEY must be " + KEY_BYTES
                    + " bytes in Base64: make one with `openssl rand -base64 32`");
        }
        return Base64.getDecoder().decode(base64Key.strip());
    }
}
