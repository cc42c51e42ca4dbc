package dev.assay.engine.dialect;

import java.util.regex.Pattern;

/** Reads GRANT statements. */
final class Grants {
    private static final Pattern WRITE = Pattern.compile(
            "^GRANT [^`]*?\\b(ALL PRIVILEGES|INSERT|UPDATE|DELETE|DROP|ALTER|FILE|SUPER|CREATE(?! TEMPORARY))\\b.* ON ");

    private Grants() {}

    static boolean letsWrite(String grant) {
        return WRITE.matcher(grant).find();
    }
}
