package dev.assay.cli.imports;

/** Fits another tool's names and messages into the master's limits. */
public final class Texts {
    private Texts() {}

    /** Counts code points, so that no character is split. It adds no mark. */
    public static String cut(String text, int maxCharacters) {
        return text.codePointCount(0, text.length()) <= maxCharacters
                ? text
                : text.substring(0, text.offsetByCodePoints(0, maxCharacters));
    }
}
