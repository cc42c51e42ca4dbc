package dev.assay.monitor.channel;

import static java.util.stream.Collectors.joining;

import dev.assay.metadata.message.Alert;
import dev.assay.metadata.message.Alerts;
import dev.assay.metadata.message.Links;
import dev.assay.metadata.message.MessageTemplate;
import dev.assay.metadata.message.Phrase;
import dev.assay.v1.Channel.Language;
import java.util.List;
import java.util.Locale;

/** An email's content, as plain text and as HTML. */
record Letter(String subject, String text, String html) {
    private static final String TAG = "[Assay] ";

    static Letter of(List<Alert> alerts, String listLink) {
        Language language = alerts.get(0).language();
        List<Alert> listed = alerts.subList(0, Math.min(alerts.size(), Alerts.MAX_LISTED));
        String text = listed.stream().map(Alert::plainText).collect(joining("\n\n", "", "\n"));
        String html = listed.stream().map(Letter::html).collect(joining());
        if (listed.size() < alerts.size()) {
            String rest = "… " + Phrase.MORE.in(language, alerts.size() - listed.size());
            text += "\n" + rest + ": " + listLink + "\n";
            html += "<p>" + rest + "</p>\n" + link(Phrase.SEE_ALL.in(language, alerts.size()), listLink);
        }
        return new Letter(
                TAG + Links.defang(Alert.titleOf(alerts)),
                text,
                "<!DOCTYPE html>\n<html lang=\"" + language.name().toLowerCase(Locale.ROOT)
                        + "\"><body style=\"font-family:sans-serif\">\n" + html + "</body></html>\n");
    }

    private static String html(Alert alert) {
        String link = link(Phrase.OPEN.in(alert.language()), alert.link());
        if (!alert.custom().isEmpty()) {
            return "<p style=\"white-space:pre-wrap\">" + escape(MessageTemplate.join(alert.custom(), Links::defang))
                    + "</p>\n" + link;
        }
        String verdict = "<span style=\"color:" + colour(alert) + "\">" + alert.verdict() + "</span>";
        return "<h3 style=\"margin:24px 0 8px\">" + alert.labelled(verdict, defuse(alert.name())) + "</h3>\n<table>\n"
                + alert.facts().stream()
                        .map(fact -> "<tr><td style=\"color:#595959;padding-right:16px\">" + defuse(fact.label())
                                + "</td><td>" + defuse(fact.text()) + "</td></tr>\n")
                        .collect(joining())
                + "</table>\n" + link;
    }

    private static String link(String label, String url) {
        return "<p><a href=\"" + escape(url) + "\">" + label + "</a></p>\n";
    }

    private static String colour(Alert alert) {
        return switch (alert.tone()) {
            case BAD -> "#cf1322";
            case WARNING -> "#ad6800";
            case GOOD -> "#237804";
            case NEUTRAL -> "#595959";
        };
    }

    private static String defuse(String text) {
        return escape(Links.defang(text));
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }
}
