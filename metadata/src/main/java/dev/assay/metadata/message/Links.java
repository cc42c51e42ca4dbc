package dev.assay.metadata.message;

import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Breaks the web addresses in a text, since chat and mail clients turn even bare ones into links. */
public final class Links {
    // Table names have dots too, so a name is a host only by how it starts, how it ends, or what stands around it.
    private static final Pattern DOTTED =
            Pattern.compile("(//|@)?((?:[\\p{L}\\p{N}_-]++\\.)+)([A-Za-z0-9_-]++)(?=((?::[0-9]++)?[/?#][^\\s])?)");
    private static final Pattern WWW = Pattern.compile("(?i)(?<![a-z0-9_])www\\.");
    private static final Pattern NUMBER = Pattern.compile("(?:[^.]*\\.){1,2}[0-9]+");
    private static final Set<String> COUNTRIES = Set.of(Locale.getISOCountries());
    private static final Set<String> ENDINGS = Set.of(
            "COM", "NET", "ORG", "EDU", "GOV", "INFO", "BIZ", "APP", "DEV", "XYZ", "TOP", "SITE", "ONLINE", "LINK",
            "CLICK", "VIP", "CLUB", "TECH", "WANG", "UK", "EU");

    private Links() {}

    /** {@code http://example.org} becomes {@code http：//example[.]org}. A mail address stays as it is. */
    public static String defang(String text) {
        return DOTTED.matcher(text)
                .replaceAll(name ->
                        Matcher.quoteReplacement(isHost(name) ? name.group().replace(".", "[.]") : name.group()))
                .replace("://", "：//");
    }

    private static boolean isHost(MatchResult name) {
        boolean hasPath = name.group(4) != null && !NUMBER.matcher(name.group()).matches();
        if (hasPath || "//".equals(name.group(1)) || WWW.matcher(name.group(2)).find()) {
            return true;
        }
        String ending = name.group(3).toUpperCase(Locale.ROOT);
        // Far more columns than hosts end in .id.
        return name.group(1) == null
                && (ENDINGS.contains(ending) || (COUNTRIES.contains(ending) && !ending.equals("ID")));
    }
}
