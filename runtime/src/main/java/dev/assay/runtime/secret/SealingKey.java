package dev.assay.runtime.secret;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Base64;
import javax.crypto.Cipher;
import javax.crypto.SecretKey;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** An AES-GCM key. A sealed value is a format byte, a nonce, and the cipher text with its tag. */
public final class SealingKey {
    /** A pattern for a sealed value in hexadecimal. */
    public static final String SEALED_HEX = "01[0-9a-f]{56,}";

    private static final byte FORMAT = 1;
    private static final int NONCE_BYTES = 12;
    private static final int HEADER_BYTES = 1 + NONCE_BYTES;
    private static final int TAG_BITS = 128;

    private final SecureRandom random = new SecureRandom();
    private final SecretKey key;

    /** {@code setting} names the key in the message that refuses a malformed one. */
    public SealingKey(String setting, String base64) {
        if (!base64.strip().matches("[A-Za-z0-9+/]{43}=?")) {
            throw new IllegalArgumentException(
                    setting + " must be 32 bytes in Base64: make one with `openssl rand -base64 32`");
        }
        key = new SecretKeySpec(Base64.getDecoder().decode(base64.strip()), "AES");
    }

    public byte[] seal(byte[] plain) {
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

    /** Fails for a value that another key sealed, or that was changed. */
    public byte[] open(byte[] sealed) throws GeneralSecurityException {
        return cipher(Cipher.DECRYPT_MODE, sealed).doFinal(sealed, HEADER_BYTES, sealed.length - HEADER_BYTES);
    }

    private Cipher cipher(int mode, byte[] header) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, key, new GCMParameterSpec(TAG_BITS, header, 1, NONCE_BYTES));
        cipher.updateAAD(header, 0, 1);
        return cipher;
    }
}
