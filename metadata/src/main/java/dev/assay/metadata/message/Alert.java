package dev.assay.metadata.message;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.assay.metadata.delivery.DeliveryRow;
import dev.assay.metadata.message.MessageTemplate.Piece;
import dev.assay.v1.Channel.Language;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One delivery in words, without markup. The texts hold what users and their servers wrote, so each channel makes them
 * safe for its own markup.
 *
 * @param name a check's name, or a notice's title
 * @param summary the name and the facts on one line, for a list of alerts
 * @param custom what its template made of it; empty for the default message
 */
public record Alert(
        DeliveryRow delivery,
        @Nullable Subject subject,
        Language language,
        Tone tone,
        String verdict,
        String name,
        String title,
        List<Fact> facts,
        String summary,
        List<Piece> custom,
        String owner,
        String link) {
    /** How an alert is coloured. */
    public enum Tone {
        BAD,
        WARNING,
        GOOD,
        NEUTRAL
    }

    /** One labelled line of a message. */
    public record Fact(String label, String text) {}

    /** Such as {@code Failed: email is present on shop.main.orders}, or {@code 3 alerts (Failed: 2, Warning: 1)}. */
    public static String titleOf(List<Alert> alerts) {
        Alert first = alerts.get(0);
        if (alerts.size() == 1) {
            return first.title();
        }
        String counts =
                alerts.stream().collect(groupingBy(Alert::verdict, LinkedHashMap::new, counting())).entrySet().stream()
                        .map(verdict -> first.labelled(verdict.getKey(), verdict.getValue()))
                        .collect(joining(", "));
        return Phrase.MANY.in(first.language(), alerts.size(), counts);
    }

    public boolean needsAttention() {
        return tone == Tone.BAD || tone == Tone.WARNING;
    }

    public String labelled(String label, Object text) {
        return Phrase.LABELLED.in(language, label, text);
    }

    /** The template's text, or else the default on one line, for a receiver that is a program. */
    public String line() {
        return custom.isEmpty()
                ? labelled(verdict, summary)
                : custom.stream().map(Piece::text).collect(joining());
    }

    /** The whole message as plain text, as in a mail. */
    public String plainText() {
        String body = custom.isEmpty()
                ? labelled(verdict, Links.defang(name))
                        + facts.stream()
                                .map(fact -> "\n  " + labelled(fact.label(), Links.defang(fact.text())))
                                .collect(joining())
                : MessageTemplate.join(custom, Links::defang);
        return body.contains(link) ? body : body + "\n" + link;
    }
}
