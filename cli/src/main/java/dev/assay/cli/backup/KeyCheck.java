package dev.assay.cli.backup;

import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Watches a backup's statements, and tells whether the given keys open its sources' passwords. */
final class KeyCheck implements BackupFile.Statements {
    // As the services seal them: the format 1, a nonce, and the cipher text with its tag.
    private static final Pattern SEALED = Pattern.compile(",x'(01[0-9a-f]{56,})'");
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BITS = 128;

    private final List<String> keys;
    private boolean hasSecrets;
    private boolean openedOne;

    KeyCheck(List<String> base64Keys) {
        this.keys = base64Keys;
    }

    @Override
    public void accept(String sql) {
        Matcher secrets = SEALED.matcher(sql.startsWith("INSERT INTO `data_source` ") ? sql : "");
        while (!openedOne && secrets.find()) {
            byte[] secret = HexFormat.of().parseHex(secrets.group(1));
            hasSecrets = true;
            openedOne = keys.stream().anyMatch(key -> opens(key, secret));
        }
    }

    /** An outside database's key need not be on this machine, so no key is not a wrong key. */
    boolean areKeysWrong() {
        return !keys.isEmpty() && hasSecrets && !openedOne;
    }

    private static boolean opens(String key, byte[] secret) {
        try {
            Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
            cipher.init(
                    Cipher.DECRYPT_MODE,
                    new SecretKeySpec(Base64.getDecoder().decode(key), "AES"),
                    new GCMParameterSpec(TAG_BITS, secret, 1, NONCE_BYTES));
            cipher.updateAAD(secret, 0, 1);
            cipher.doFinal(secret, 1 + NONCE_BYTES, secret.length - 1 - NONCE_BYTES);
            return true;
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            return false;
        }
    }
}
