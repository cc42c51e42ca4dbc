package dev.assay.engine.dialect;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.check.Format;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The named formats of SodaCL, as patterns for a whole text. They keep to what PCRE, ICU and PostgreSQL read alike, and
 * are matched with letter case.
 */
final class Formats {
    private static final String DAY = "(?:0?[1-9]|[12][0-9]|3[01])";
    private static final String MONTH = "(?:0?[1-9]|1[0-2])";
    private static final String YEAR = "(?:[12][0-9])?[0-9]{2}";
    private static final String SIXTY = "[0-5]?[0-9]";
    private static final String OCTET = "(?:25[0-5]|2[0-4][0-9]|[01]?[0-9]?[0-9])";
    private static final String IPV4 = OCTET + "(?:[.]" + OCTET + "){3}";
    private static final String HEX = "[0-9A-Fa-f]";
    private static final String SIGN = "(?:[-+] *)?";
    private static final String CURRENCY = " *(?:[A-Z]{3}|[a-z]{3})";
    private static final String ACCENTED = "À-ÖØ-öø-ȳ";
    private static final Map<String, String> PATTERNS = patterns();

    private Formats() {}

    static String pattern(Format format) {
        return "(?:" + requireNonNull(PATTERNS.get(format.text())) + ")";
    }

    /** Matches each character that is no digit, minus sign or decimal mark in this format. */
    static String notOfNumber(Format format) {
        return format == Format.MONEY_POINT ? "[^-0-9.]" : format == Format.MONEY_COMMA ? "[^-0-9,]" : "[^-0-9.,]";
    }

    private static Map<String, String> patterns() {
        Map<String, String> patterns = new LinkedHashMap<>();
        addSigned(patterns, "integer", "[0-9]+", "0+", "");
        for (String variant : List.of("", " point", " comma")) {
            String mark = variant.isEmpty() ? "[.,]" : variant.equals(" point") ? "[.]" : ",";
            addSigned(patterns, "decimal" + variant, number("[0-9]", mark), number("0", mark), "");
            addSigned(patterns, "percentage" + variant, number("[0-9]", mark), number("0", mark), " *%");
        }
        patterns.put("money", padded(SIGN + number("[0-9]", "[.,]") + CURRENCY));
        patterns.put("money point", padded(SIGN + "[0-9]{1,3}(?:,[0-9]{3})*(?:[.][0-9]+)?" + CURRENCY));
        patterns.put("money comma", padded(SIGN + "[0-9]{1,3}(?:[.][0-9]{3})*(?:,[0-9]+)?" + CURRENCY));
        patterns.put("date us", padded(String.join("[-./]", MONTH, DAY, YEAR)));
        patterns.put("date eu", padded(String.join("[-./]", DAY, MONTH, YEAR)));
        patterns.put("date inverse", padded(String.join("[-./]", YEAR, MONTH, DAY)));
        patterns.put("date iso 8601", padded(iso8601()));
        addTimes(patterns, "24h", "(?:[01]?[0-9]|2[0-3])");
        addTimes(patterns, "12h", "(?:0?[0-9]|1[0-2])");
        patterns.put("uuid", HEX + "{8}(?:-" + HEX + "{4}){3}-" + HEX + "{12}");
        patterns.put("ip address", IPV4);
        patterns.put("ipv4 address", IPV4);
        patterns.put("ipv6 address", ipv6());
        patterns.put("email", "[A-Za-z0-9" + ACCENTED + "._%+-]+@[A-Za-z0-9" + ACCENTED + "._%-]+[.][A-Za-z]{2,}");
        patterns.put("phone number", "(?:(?:[+][0-9]{1,2} )?(?:[(][0-9]{3}[)]|[0-9]{3})[ .-])?[0-9]{3}[ .-][0-9]{4}");
        patterns.put("credit card number", "[0-9]{14,19}|[0-9]{4}(?:-[0-9]{4}){3}|[0-9]{4}(?: [0-9]{4}){3}");
        return Collections.unmodifiableMap(patterns);
    }

    private static void addSigned(Map<String, String> patterns, String name, String number, String zero, String unit) {
        patterns.put(name, padded(SIGN + number + unit));
        patterns.put("positive " + name, padded("(?:[+] *)?" + number + unit));
        patterns.put("negative " + name, padded("(?:- *" + number + "|" + zero + ")" + unit));
    }

    private static void addTimes(Map<String, String> patterns, String clock, String hour) {
        String minutes = hour + ":" + SIXTY;
        String seconds = ":" + SIXTY + "(?:[.,][0-9]+)?";
        patterns.put("time " + clock, padded(minutes + "(?:" + seconds + ")?"));
        patterns.put("time " + clock + " nosec", padded(minutes));
        patterns.put("timestamp " + clock, padded(minutes + seconds));
    }

    private static String number(String digit, String mark) {
        return "(?:" + digit + "+(?:" + mark + digit + "+)?|" + mark + digit + "+)";
    }

    private static String iso8601() {
        String calendar = "(?:0[1-9]|1[0-2])-?(?:0[1-9]|[12][0-9]|3[01])";
        String week = "W(?:0[1-9]|[1-4][0-9]|5[0-3])(?:-?[1-7])?";
        String ordinal = "00[1-9]|0[1-9][0-9]|[12][0-9]{2}|3[0-5][0-9]|36[0-6]";
        String hour = "(?:[01][0-9]|2[0-3])";
        String time = hour + "(?::?[0-5][0-9](?::?[0-5][0-9](?:[.,][0-9]+)?)?)?";
        String zone = "(?:Z|[-+]" + hour + "(?::?[0-5][0-9])?)?";
        return "[12][0-9]{3}-?(?:" + calendar + "|" + week + "|" + ordinal + ")(?:[T ]" + time + zone + ")?";
    }

    private static String ipv6() {
        String group = HEX + "{1,4}";
        List<String> forms = new ArrayList<>();
        forms.add("(?:" + group + ":){6}(?:" + group + ":" + group + "|" + IPV4 + ")");
        // "::" stands for at least one group, so at most seven are written around it. An IPv4 tail is two.
        for (int before = 0; before <= 7; before++) {
            String head = before == 0 ? "::" : "(?:" + group + ":){" + before + "}:";
            int after = 7 - before;
            forms.add(after == 0 ? head : head + "(?:" + group + "(?::" + group + "){0," + (after - 1) + "})?");
            if (after >= 2) {
                forms.add(head + "(?:" + group + ":){0," + (after - 2) + "}" + IPV4);
            }
        }
        forms.add("[Ff][Ee]80:(?::" + group + "){1,4}%[0-9A-Za-z._-]+");
        return String.join("|", forms);
    }

    private static String padded(String pattern) {
        return " *" + pattern + " *";
    }
}
