package dev.assay.cli.records;

import java.lang.Character.UnicodeScript;
import java.util.Set;
import java.util.regex.Pattern;

/** Users' text, as a terminal shows it. */
public final class Terminal {
    private static final Pattern CONTROLS = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]+");
    private static final Set<UnicodeScript> WIDE =
            Set.of(UnicodeScript.HAN, UnicodeScript.HIRAGANA, UnicodeScript.KATAKANA, UnicodeScript.HANGUL);

    private Terminal() {}

    /** Without line breaks, and without the escapes that a terminal would obey. */
    public static String oneLine(String text) {
        return CONTROLS.matcher(text).replaceAll(" ");
    }

    static int width(String text) {
        return text.codePoints().map(character -> isWide(character) ? 2 : 1).sum();
    }

    private static boolean isWide(int character) {
        return character >= 0x1100
                && (WIDE.contains(UnicodeScript.of(character))
                        || (character >= 0x3000 && character <= 0x303E)
                        || (character >= 0xFF01 && character <= 0xFF60));
    }
}
