package dev.assay.cli.records;

import java.util.regex.Pattern;

/** Users' text, as a terminal shows it. */
public final class Terminal {
    private static final Pattern CONTROLS = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]+");

    private Terminal() {}

    /** Without line breaks, and without the escapes that a terminal would obey. */
    public static String oneLine(String text) {
        return CONTROLS.matcher(text).replaceAll(" ");
    }

    /** Chinese, Japanese and Korean characters take two cells, and a combining accent none. */
    public static int width(String text) {
        int width = 0;
        for (int at = 0; at < text.length(); at++) {
            char next = text.charAt(at);
            boolean wide = (next >= '\u2E80' && next <= '\uD7A3') || (next >= '\uFF01' && next <= '\uFF60');
            width += wide ? 2 : Character.getType(next) == Character.NON_SPACING_MARK ? 0 : 1;
        }
        return width;
    }
}
