package dev.assay.master.access;

import dev.assay.metadata.account.TokenRow;
import dev.assay.metadata.database.Digests;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.Base64;

/** The secrets of bearer tokens. They are random, so a fast hash without salt protects them at rest. */
public final class Tokens {
    // Lets secret scanners recognise a token that has leaked.
    private static final String PREFIX = "assay_";
    private static final int RANDOM_BYTES = 32;
    private static final int MIN_CONFIGURED_LENGTH = 16;

    private Tokens() {}

    public static String newSecret() {
        byte[] random = new byte[RANDOM_BYTES];
        new SecureRandom().nextBytes(random);
        return PREFIX + Base64.getUrlEncoder().withoutPadding().encodeToString(random);
    }

    /** An API token that never expires, ready to be stored. */
    public static TokenRow row(long accountId, String name, String secret, Instant now) {
        TokenRow token = new TokenRow();
        token.accountId = accountId;
        token.name = name;
        token.secretHash = hash(secret);
        token.createdAt = now;
        return token;
    }

    /** The token that an operator put in {@code variable}, without the line break that a secret's file ends in. */
    public static String configured(String variable, String value) {
        String token = value.strip();
        if (token.length() < MIN_CONFIGURED_LENGTH || !token.matches("\\p{Graph}+")) {
            throw new IllegalStateException(variable + " must be set to at least " + MIN_CONFIGURED_LENGTH
                    + " ASCII characters without spaces. Make one with: openssl rand -hex 32");
        }
        return token;
    }

    public static String hash(String secret) {
        return Digests.sha256(secret);
    }
}
