package dev.assay.metadata.database;

/** Fits text that nobody typed, such as a server's error, into a column or a message. */
public final class Texts {
    private Texts() {}

    public static String cut(String text, int maxCharacters) {
        return text.codePointCount(0, text.length()) <= maxCharacters
                ? text
                : text.substring(0, text.offsetByCodePoints(0, maxCharacters - 1)) + "…";
    }
}
