package dev.assay.monitor.channel;

import dev.assay.metadata.message.Alert;
import dev.assay.metadata.message.Links;
import java.util.regex.Pattern;

/** How one chat service writes links and emphasis, and how users' text is kept from doing so. */
enum Markup {
    WECOM(4096),
    // These two limit the whole request to 20,000 bytes. The rest is for the envelope and the mentions.
    DINGTALK(16_000),
    FEISHU(16_000),
    SLACK(3000);

    // A comparison with a number is the one use of < that can start neither a mention nor a tag.
    private static final Pattern TAG_START = Pattern.compile("<(?![=>]? ?-?[0-9])");
    private static final Pattern LINK_MIDDLE = Pattern.compile("](?= ?[(\\[]|:)");
    // The one in a mail address mentions nobody.
    private static final Pattern MENTION = Pattern.compile("(?i)(?<![a-z0-9_])@|@(?=all\\b|[^a-z])");

    private final int maxBytes;

    Markup(int maxBytes) {
        this.maxBytes = maxBytes;
    }

    int maxBytes() {
        return maxBytes;
    }

    /** Only Slack has an escape syntax, so characters that would act are swapped for ones that look alike. */
    String defuse(String text) {
        String inert = MENTION.matcher(Links.defang(text)).replaceAll("＠").replace('`', '｀');
        if (this == SLACK) {
            return inert.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
        }
        String withoutTags = TAG_START.matcher(inert).replaceAll("＜");
        return LINK_MIDDLE.matcher(withoutTags).replaceAll("］").replace("**", "＊＊");
    }

    String link(String label, String url) {
        return switch (this) {
            case WECOM, DINGTALK -> "[" + label + "](" + url + ")";
            case FEISHU -> label + " " + url + " ";
            case SLACK -> "<" + url.replace("&", "&amp;") + "|" + label + ">";
        };
    }

    String heading(String text) {
        return switch (this) {
            case WECOM, DINGTALK -> "### " + text;
            case FEISHU -> text;
            case SLACK -> "*" + text + "*";
        };
    }

    String verdict(Alert alert) {
        if (this != WECOM) {
            return alert.verdict();
        }
        String colour = switch (alert.tone()) {
            case BAD -> "warning";
            case GOOD -> "info";
            case WARNING, NEUTRAL -> "comment";
        };
        return "<font color=\"" + colour + "\">" + alert.verdict() + "</font>";
    }

    String fact(String text) {
        return switch (this) {
            case WECOM, SLACK -> "> " + text;
            case DINGTALK -> "- " + text;
            case FEISHU -> text;
        };
    }

    /** DingTalk joins lines that no blank line parts. */
    String lineBreak() {
        return this == DINGTALK ? "\n\n" : "\n";
    }
}
