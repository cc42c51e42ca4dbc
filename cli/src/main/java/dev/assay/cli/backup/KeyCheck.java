package dev.assay.cli.backup;

import dev.assay.runtime.secret.SealingKey;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Watches a backup's statements, and tells whether the given keys open its sources' passwords. */
final class KeyCheck implements BackupFile.Statements {
    private static final Pattern SEALED = Pattern.compile(",x'(" + SealingKey.SEALED_HEX + ")'");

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
            new SealingKey("The key", key).open(secret);
            return true;
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            return false;
        }
    }
}
