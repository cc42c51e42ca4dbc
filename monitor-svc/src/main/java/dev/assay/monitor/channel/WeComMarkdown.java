package dev.assay.monitor.channel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.assay.monitor.message.Alert;
import dev.assay.monitor.message.Wording;
import dev.assay.v1.Result;
import java.util.List;
import java.util.regex.Pattern;

/** Alerts in WeCom's dialect of Markdown. */
final class WeComMarkdown {
    static final int MAX_BYTES = 4096;

    // A comparison with a number is the one use of < that can start neither a mention nor a tag.
    private static final Pattern TAG_START = Pattern.compile("<(?![=>]? ?-?[0-9])");
    private static final Pattern LINK_MIDDLE = Pattern.compile("(] ?)\\(");
    private static final Pattern EVERYONE = Pattern.compile("(?i)@(?=all\\b|所有人)");

    private WeComMarkdown() {}

    /** WeCom refuses an over-long message whole, and counts in bytes. */
    static int fit(List<Alert> alerts) {
        int count = 1;
        while (count < alerts.size() && render(alerts.subList(0, count + 1)).getBytes(UTF_8).length <= MAX_BYTES) {
            count++;
        }
        return count;
    }

    static String render(List<Alert> alerts) {
        return alerts.size() == 1 ? single(alerts.get(0)) : digest(alerts);
    }

    static String test() {
        return "### " + Wording.TEST_TITLE + "\n" + Wording.TEST_TEXT;
    }

    private static String single(Alert alert) {
        return "### <font color=\"" + colour(alert) + "\">" + Wording.verdict(alert) + "</font>: "
                + defuse(Wording.checkName(alert)) + "\n"
                + Wording.facts(alert).stream()
                        .map(fact -> "> " + fact.label() + ": " + defuse(fact.text()) + "\n")
                        .collect(joining())
                + "\n[Open the result](" + alert.link() + ")";
    }

    // The link leads its line, where no bracket in a user's text can reach it.
    private static String digest(List<Alert> alerts) {
        return "### " + Wording.title(alerts)
                + alerts.stream()
                        .map(alert -> "\n[" + Wording.verdict(alert) + "](" + alert.link() + ") "
                                + defuse(Wording.summary(alert)))
                        .collect(joining());
    }

    private static String colour(Alert alert) {
        if (alert.isRecovery()) {
            return "info";
        }
        return alert.state() == Result.State.WARN ? "comment" : "warning";
    }

    // WeCom has no escape syntax, so characters that would act are swapped for ones that look alike.
    private static String defuse(String text) {
        String withoutTags = TAG_START.matcher(text).replaceAll("＜");
        String withoutLinks = LINK_MIDDLE.matcher(withoutTags).replaceAll("$1（").replace("://", "：//");
        return EVERYONE.matcher(withoutLinks)
                .replaceAll("＠")
                .replace("**", "＊＊")
                .replace('`', '｀');
    }
}
