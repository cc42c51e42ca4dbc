package dev.assay.engine.dialect;

import static java.util.stream.Collectors.joining;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Byte comparisons that accept the common values of a pattern. PostgreSQL builds a regex's automaton anew for each row,
 * which costs several times more. A shortcut never accepts what its pattern would refuse, and the pattern judges the rest.
 */
final class PostgresShortcuts {
    // An identifier such as ^INV-[0-9]{8}$: a plain prefix, then one repeated class of ASCII characters.
    private static final Pattern CODE = Pattern.compile("\\^(?<prefix>[A-Za-z0-9 :/#@=-]{0,64})"
            + "(?<class>\\\\d|\\[(?:a-z|A-Z|0-9|a-f|A-F|[_.]){1,8}-?])"
            + "(?:(?<repeat>[+*])|\\{(?<min>[0-9]{1,2})(?<comma>,(?<max>[0-9]{1,2})?)?})\\$");
    // Trimming searches this list for each byte, so the most frequent come first.
    private static final String EMAIL_BYTES = "eaoimnlcrst.hdugpybkwfvjzxq0123456789_-";

    private PostgresShortcuts() {}

    /** Lower-case addresses under .com, which most tables mostly hold. */
    static String email(String text) {
        return "%1$s LIKE '_%%@_%%.com' AND btrim(textsend(%1$s), '%2$s') = '@'".formatted(text, EMAIL_BYTES);
    }

    static Optional<String> regex(String text, String regex) {
        Matcher code = CODE.matcher(regex);
        if (!code.matches()) {
            return Optional.empty();
        }
        String prefix = code.group("prefix");
        String repeat = code.group("repeat");
        int min = repeat == null ? Integer.parseInt(code.group("min")) : repeat.equals("+") ? 1 : 0;
        String max = code.group("comma") == null ? code.group("min") : code.group("max");
        String upTo = max == null ? "" : Integer.toString(prefix.length() + Integer.parseInt(max));
        int from = prefix.length() + min;
        String length = max == null
                ? ">= " + from
                : upTo.equals(Integer.toString(from)) ? "= " + from : "BETWEEN " + from + " AND " + upTo;
        String start = prefix.isEmpty() ? "" : " AND " + text + " LIKE '" + prefix + "%'";
        return Optional.of("octet_length(%1$s) %2$s%3$s AND length(rtrim(textsend(%1$s), '%4$s')) <= %5$s"
                .formatted(text, length, start, members(code.group("class")), prefix.length()));
    }

    private static String members(String characterClass) {
        Pattern member = Pattern.compile(characterClass);
        return IntStream.range(' ', 127)
                .mapToObj(Character::toString)
                .filter(member.asMatchPredicate())
                .collect(joining());
    }
}
