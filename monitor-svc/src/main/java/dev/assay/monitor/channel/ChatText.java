package dev.assay.monitor.channel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.metadata.message.Alert;
import dev.assay.metadata.message.Alerts;
import dev.assay.metadata.message.MessageTemplate;
import dev.assay.metadata.message.Phrase;
import dev.assay.v1.Channel.Language;
import io.vertx.core.json.Json;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Lays out a chat message within its service's limit in bytes, since an over-long one is refused whole.
 *
 * @param mentions the last line, in the service's own markup; may be empty
 */
record ChatText(Markup markup, String mentions) {
    // Room for the longest link to a list, so that what fits does not depend on the message's id.
    private static final int FOOT_BYTES = 400;

    /** How many alerts, from the first on, one message can list. */
    int fit(List<Alert> alerts) {
        return Math.max(1, listed(alerts).size());
    }

    String render(List<Alert> alerts, String listLink) {
        return alerts.size() == 1 ? single(alerts.get(0)) : digest(alerts, listLink);
    }

    private String single(Alert alert) {
        String link = markup.link(Phrase.OPEN.in(alert.language()), alert.link());
        if (!alert.custom().isEmpty()) {
            String custom = MessageTemplate.join(alert.custom(), markup::defuse);
            String text = join(custom, List.of(), custom.contains(alert.link()) ? "" : "\n" + link);
            if (size(text) <= markup.maxBytes()) {
                return text;
            }
        }
        String head = markup.heading(alert.labelled(markup.verdict(alert), markup.defuse(alert.name())));
        Stream<String> facts = alert.facts().stream()
                .map(fact -> markup.fact(markup.defuse(alert.labelled(fact.label(), fact.text()))));
        return join(head, within(facts, size(join(head, List.of(), "\n" + link))), "\n" + link);
    }

    private String digest(List<Alert> alerts, String listLink) {
        Language language = alerts.get(0).language();
        List<String> lines = listed(alerts);
        String link = markup.link(Phrase.SEE_ALL.in(language, alerts.size()), listLink);
        int rest = alerts.size() - lines.size();
        return join(head(alerts), lines, rest == 0 ? link : "… " + Phrase.MORE.in(language, rest) + " · " + link);
    }

    private List<String> listed(List<Alert> alerts) {
        Stream<String> lines = alerts.stream().limit(Alerts.MAX_LISTED).map(this::line);
        return within(lines, size(join(head(alerts), List.of(), "")) + FOOT_BYTES);
    }

    private String head(List<Alert> alerts) {
        return markup.heading(Alert.titleOf(alerts));
    }

    // The link leads its line, where no bracket in a user's text can reach it.
    private String line(Alert alert) {
        String custom = MessageTemplate.join(alert.custom(), markup::defuse);
        // A longer one would crowd all the others out of the list, or even itself.
        boolean suits = !custom.isEmpty() && size(custom) <= markup.maxBytes() / 2;
        return markup.link(alert.verdict(), alert.link()) + " " + (suits ? custom : markup.defuse(alert.summary()));
    }

    /** The first lines that fit beside {@code usedBytes}. */
    private List<String> within(Stream<String> lines, int usedBytes) {
        List<String> kept = new ArrayList<>();
        int bytes = usedBytes;
        for (Iterator<String> next = lines.iterator(); next.hasNext(); ) {
            String line = next.next();
            bytes += size(markup.lineBreak() + line);
            if (bytes > markup.maxBytes()) {
                break;
            }
            kept.add(line);
        }
        return kept;
    }

    private String join(String head, List<String> lines, String foot) {
        List<String> all = new ArrayList<>(List.of(head));
        all.addAll(lines);
        Stream.of(foot, mentions).filter(line -> !line.isEmpty()).forEach(all::add);
        return String.join(markup.lineBreak(), all);
    }

    // As it travels, since two of the services count the request and not the text.
    private static int size(String text) {
        return Json.encode(text).getBytes(UTF_8).length;
    }
}
