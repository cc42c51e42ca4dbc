package dev.assay.metadata.message;

import static java.util.stream.Collectors.joining;

import dev.assay.metadata.database.Texts;
import dev.assay.metadata.delivery.DeliveryRow;
import dev.assay.metadata.message.Alert.Fact;
import dev.assay.metadata.message.Alert.Tone;
import dev.assay.v1.Channel.Language;
import dev.assay.v1.NoticeContent;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts deliveries into the words of one language. */
public final class Wording {
    static final int NAME_LENGTH = 130;
    static final int DETAIL_LENGTH = 90;
    static final int REASON_LENGTH = 250;
    private static final int FACT_LENGTH = 500;
    private static final int DOWNSTREAM_IN_SUMMARY = 3;
    private static final int MAX_FACTS = 40;
    // Line breaks of every kind, and the controls that reverse the direction of text.
    private static final Pattern BREAKS = Pattern.compile("[\\p{Cc}\\p{Z}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}]+");

    private final Language language;
    private final String publicUrl;

    Wording(Language language, String publicUrl) {
        this.language = language;
        this.publicUrl = publicUrl;
    }

    public static String oneLine(String text, int maxCharacters) {
        return Texts.cut(BREAKS.matcher(text).replaceAll(" ").strip(), maxCharacters);
    }

    public Alert of(DeliveryRow delivery, @Nullable Subject subject) {
        if (delivery.kind == DeliveryRow.Kind.TEST) {
            return test(delivery);
        }
        return subject == null || delivery.kind == DeliveryRow.Kind.NOTICE
                ? notice(delivery, subject)
                : result(delivery, subject);
    }

    /** What each variable of a template stands for. */
    public Map<Variable, String> variables(DeliveryRow delivery, Subject subject) {
        String note = notes(delivery.readContent()).stream().map(Fact::text).collect(joining("; "));
        return new ResultWords(subject, language).variables(note, publicUrl + "/results/" + subject.result().id);
    }

    private Alert result(DeliveryRow delivery, Subject subject) {
        Map<Variable, String> values = variables(delivery, subject);
        ResultWords words = new ResultWords(subject, language);
        List<Fact> notes = notes(delivery.readContent());
        List<Fact> facts = Stream.concat(
                        Stream.of(
                                fact(Phrase.TABLE, values, Variable.DATASET_NAME),
                                fact(Phrase.SEGMENT, values, Variable.SEGMENT),
                                fact(Phrase.VALUE, values, Variable.RESULT_VALUE),
                                fact(Phrase.THRESHOLD, values, Variable.CHECK_ATTRIBUTE),
                                fact(Phrase.EXPECTED_RANGE, values, Variable.EXPECTED_RANGE),
                                fact(Phrase.COMPARED_WITH, values, Variable.COMPARED_VALUE),
                                fact(Phrase.REASON, values, Variable.REASON),
                                fact(Phrase.DATE, values, Variable.EXECUTION_DATE),
                                fact(Phrase.OWNER, values, Variable.OWNER),
                                fact(Phrase.DOWNSTREAM, values, Variable.DOWNSTREAM)),
                        notes.stream())
                .filter(fact -> !fact.text().isEmpty())
                .toList();
        String verdict = value(values, Variable.VERDICT);
        String name = value(values, Variable.CHECK_NAME);
        String where = Phrase.CHECK_ON_TABLE.in(language, name, value(values, Variable.DATASET_NAME));
        String summary = line(Stream.of(
                where,
                value(values, Variable.SEGMENT),
                subject.result().resultValue == null
                        ? oneLine(subject.result().reason, DETAIL_LENGTH)
                        : value(values, Variable.RESULT_VALUE),
                value(values, Variable.CHECK_ATTRIBUTE),
                labelled(fact(Phrase.EXPECTED_RANGE, values, Variable.EXPECTED_RANGE)),
                labelled(fact(Phrase.COMPARED_WITH, values, Variable.COMPARED_VALUE)),
                value(values, Variable.EXECUTION_DATE),
                value(values, Variable.OWNER),
                labelled(new Fact(Phrase.DOWNSTREAM.in(language), words.downstream(DOWNSTREAM_IN_SUMMARY))),
                oneLine(value(values, Variable.NOTE), REASON_LENGTH)));
        return new Alert(
                delivery,
                subject,
                language,
                words.tone(),
                verdict,
                name,
                Phrase.LABELLED.in(language, verdict, where),
                facts,
                summary,
                MessageTemplate.render(
                                Objects.requireNonNullElse(delivery.template, ""), variable -> value(values, variable))
                        .orElse(List.of()),
                subject.result().owner,
                value(values, Variable.URL));
    }

    private Alert notice(DeliveryRow delivery, @Nullable Subject subject) {
        NoticeContent content = delivery.readContent();
        Tone tone = switch (content.getTone()) {
            case BAD -> Tone.BAD;
            case GOOD -> Tone.GOOD;
            case TONE_UNSPECIFIED, UNRECOGNIZED -> Tone.NEUTRAL;
        };
        Phrase verdict = switch (tone) {
            case BAD, WARNING -> Phrase.ALERT;
            // A person who resolves an incident does not say that its check passes.
            case GOOD -> content.getEvent().equals("resolved") ? Phrase.RESOLVED : Phrase.RECOVERED;
            case NEUTRAL -> Phrase.NOTICE;
        };
        String title = oneLine(Phrase.pick(content.getTitle(), language), REASON_LENGTH);
        List<Fact> facts = notes(content);
        return new Alert(
                delivery,
                subject,
                language,
                tone,
                verdict.in(language),
                title,
                tone == Tone.GOOD ? Phrase.LABELLED.in(language, verdict.in(language), title) : title,
                facts,
                oneLine(line(Stream.concat(Stream.of(title), facts.stream().map(this::labelled))), FACT_LENGTH),
                List.of(),
                content.getOwner(),
                publicUrl + safePath(content.getLinkPath()));
    }

    private Alert test(DeliveryRow delivery) {
        String title = Phrase.TEST_TITLE.in(language);
        return new Alert(
                delivery,
                null,
                language,
                Tone.NEUTRAL,
                Phrase.NOTICE.in(language),
                title,
                title,
                List.of(),
                title,
                List.of(new MessageTemplate.Piece(title + "\n" + Phrase.TEST_TEXT.in(language), null)),
                "",
                publicUrl + "/");
    }

    private List<Fact> notes(NoticeContent content) {
        return content.getFactsList().stream()
                .limit(MAX_FACTS)
                .map(fact -> new Fact(
                        oneLine(Phrase.pick(fact.getLabel(), language), NAME_LENGTH),
                        oneLine(Phrase.pick(fact.getText(), language), FACT_LENGTH)))
                .filter(fact -> !fact.text().isEmpty())
                .toList();
    }

    private Fact fact(Phrase label, Map<Variable, String> values, Variable variable) {
        return new Fact(label.in(language), value(values, variable));
    }

    private String labelled(Fact fact) {
        return fact.text().isEmpty() ? "" : Phrase.LABELLED.in(language, fact.label(), fact.text());
    }

    private static String value(Map<Variable, String> values, Variable variable) {
        return values.getOrDefault(variable, "");
    }

    private static String line(Stream<String> parts) {
        return parts.filter(part -> !part.isEmpty()).collect(joining(" · "));
    }

    // A path may hold a table's name, which must not be able to end the link in any markup.
    private static String safePath(String path) {
        return path.matches("/[\\w.~%/?&=,:+-]{0,600}") ? path : "/";
    }
}
