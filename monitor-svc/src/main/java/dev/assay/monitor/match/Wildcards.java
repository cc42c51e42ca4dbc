package dev.assay.monitor.match;

/** Names in which {@code *} stands for any text. */
final class Wildcards {
    private Wildcards() {}

    // Each piece takes the first place where it fits, so nothing is tried twice, as a regular expression might.
    static boolean matches(String pattern, String text) {
        String[] pieces = pattern.split("\\*", -1);
        if (pieces.length == 1) {
            return pattern.equals(text);
        }
        if (!text.startsWith(pieces[0])) {
            return false;
        }
        int position = pieces[0].length();
        for (int index = 1; index < pieces.length - 1; index++) {
            int found = text.indexOf(pieces[index], position);
            if (found < 0) {
                return false;
            }
            position = found + pieces[index].length();
        }
        String last = pieces[pieces.length - 1];
        return text.length() - last.length() >= position && text.endsWith(last);
    }
}
