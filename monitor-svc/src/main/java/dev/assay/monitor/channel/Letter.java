package dev.assay.monitor.channel;

import static java.util.stream.Collectors.joining;

import dev.assay.monitor.message.Alert;
import dev.assay.monitor.message.Wording;
import dev.assay.v1.Result;
import java.util.List;

/** An email's content, as plain text and as HTML. */
record Letter(String subject, String text, String html) {
    private static final String TAG = "[Assay] ";

    static Letter of(List<Alert> alerts) {
        return new Letter(
                TAG + Wording.title(alerts),
                alerts.stream().map(Letter::text).collect(joining("\n")),
                page(alerts.stream().map(Letter::html).collect(joining())));
    }

    static Letter test() {
        return new Letter(TAG + Wording.TEST_TITLE, Wording.TEST_TEXT, page("<p>" + Wording.TEST_TEXT + "</p>"));
    }

    private static String text(Alert alert) {
        return Wording.verdict(alert) + ": " + Wording.checkName(alert) + "\n"
                + Wording.facts(alert).stream()
                        .map(fact -> "  " + fact.label() + ": " + fact.text() + "\n")
                        .collect(joining())
                + "  " + alert.link() + "\n";
    }

    private static String html(Alert alert) {
        return "<h3 style=\"margin:24px 0 8px\"><span style=\"color:" + colour(alert) + "\">" + Wording.verdict(alert)
                + "</span>: " + escape(Wording.checkName(alert)) + "</h3>\n<table>\n"
                + Wording.facts(alert).stream()
                        .map(fact -> "<tr><td style=\"color:#595959;padding-right:16px\">" + fact.label() + "</td><td>"
                                + escape(fact.text()) + "</td></tr>\n")
                        .collect(joining())
                + "</table>\n<p><a href=\"" + escape(alert.link()) + "\">Open the result</a></p>\n";
    }

    private static String page(String body) {
        return "<!DOCTYPE html>\n<html lang=\"en\"><body style=\"font-family:sans-serif\">\n" + body
                + "</body></html>\n";
    }

    private static String colour(Alert alert) {
        if (alert.isRecovery()) {
            return "#237804";
        }
        return alert.state() == Result.State.WARN ? "#ad6800" : "#cf1322";
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }
}
