package dev.assay.engine.yaml;

import java.text.Normalizer;
import java.util.Collection;
import java.util.Locale;
import java.util.Optional;

/** Endings for error messages that point at the likely cause. Each is empty when there is nothing to say. */
public final class Hints {
    private static final String LOOK_ALIKES = "（），：；［］【】｛｝＜＞＝！％－＋．＿“”‘’＂＇、–—−≥≤≠\u3000";
    private static final String MEANT = "(),:;[][]{}<>=!%-+._\"\"''\"',---><! ";
    private static final int MAX_SHOWN = 60;

    private Hints() {}

    /** Such as {@code . Did you mean 'missing_count'?}, to follow a message that has no full stop. */
    public static String didYouMean(String written, Collection<String> known) {
        String punctuation = punctuation(written);
        if (!punctuation.isEmpty()) {
            return punctuation;
        }
        return closest(written, known)
                .map(word -> ". Did you mean '" + word + "'?")
                .orElse("");
    }

    /** The known word that a slip of the hand would turn into {@code written}. */
    public static Optional<String> closest(String written, Collection<String> known) {
        String lower = Normalizer.normalize(written, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
        int best = Math.min(3, Math.max(1, lower.length() / 3)) + 1;
        String closest = null;
        for (String word : known) {
            if (Math.abs(word.length() - lower.length()) < best && word.length() <= 4 * MAX_SHOWN) {
                int distance = distance(lower, word.toLowerCase(Locale.ROOT));
                if (distance < best) {
                    best = distance;
                    closest = word;
                }
            }
        }
        return Optional.ofNullable(closest);
    }

    /** Names the first full-width or typographic mark in the text, and the ASCII one to write. */
    public static String punctuation(String text) {
        for (int at = 0; at < text.length(); at++) {
            char found = text.charAt(at);
            if (found == '\u3000') {
                return ". It holds a full-width space (U+3000): write ordinary spaces";
            }
            if (isLookAlike(found)) {
                String meant = MEANT.charAt(LOOK_ALIKES.indexOf(found)) + ("≥≤≠".indexOf(found) < 0 ? "" : "=");
                return ". It holds the full-width or typographic " + found + " where the ASCII " + meant + " is needed";
            }
        }
        return "";
    }

    /** Whether an input method or a word processor puts this character in place of ASCII punctuation. */
    public static boolean isLookAlike(char character) {
        return character > 127 && LOOK_ALIKES.indexOf(character) >= 0;
    }

    /** The user's text in quotes, on one line, and cut if it is long. */
    public static String quote(String text) {
        boolean cut = text.codePointCount(0, text.length()) > MAX_SHOWN;
        String shown = cut ? text.substring(0, text.offsetByCodePoints(0, MAX_SHOWN)) + "..." : text;
        return "'" + shown.replaceAll("\\p{Cc}", " ") + "'";
    }

    // Edit distance, with a swap of neighbours as one edit.
    private static int distance(String from, String to) {
        int[][] cost = new int[from.length() + 1][to.length() + 1];
        for (int i = 0; i <= from.length(); i++) {
            for (int j = 0; j <= to.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int change = cost[i - 1][j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(change, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
                if (i > 1
                        && j > 1
                        && from.charAt(i - 1) == to.charAt(j - 2)
                        && from.charAt(i - 2) == to.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[from.length()][to.length()];
    }
}
