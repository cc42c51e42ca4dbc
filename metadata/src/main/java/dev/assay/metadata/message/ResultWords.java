package dev.assay.metadata.message;

import static dev.assay.metadata.message.Wording.DETAIL_LENGTH;
import static dev.assay.metadata.message.Wording.NAME_LENGTH;
import static dev.assay.metadata.message.Wording.REASON_LENGTH;
import static dev.assay.metadata.message.Wording.oneLine;

import dev.assay.metadata.message.Alert.Tone;
import dev.assay.metadata.result.ResultRow;
import dev.assay.v1.Channel.Language;
import dev.assay.v1.Dependent;
import dev.assay.v1.Result;
import dev.assay.v1.ResultDetail;
import dev.assay.v1.Unit;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The parts of a result as a person would say them, each on one line of bounded length. */
record ResultWords(Subject subject, Language language) {
    private static final int DOWNSTREAM_NAMES = 10;
    private static final DateTimeFormatter MINUTES = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm VV", Locale.ROOT);
    private static final DateTimeFormatter SECONDS = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss VV", Locale.ROOT);

    Map<Variable, String> variables(String note, String link) {
        ResultRow result = subject.result();
        // A recovery is of the whole check, so it names neither a segment nor that segment's figures.
        boolean hasFigures = result.state != Result.State.PASS || result.segment.isEmpty();
        Map<Variable, String> values = new EnumMap<>(Variable.class);
        for (Variable variable : Variable.values()) {
            values.put(
                    variable,
                    switch (variable) {
                        case VERDICT -> verdict().in(language);
                        case STATE -> result.state.name().toLowerCase(Locale.ROOT);
                        case CHECK_NAME -> oneLine(subject.checkName(), NAME_LENGTH);
                        case DATASET_NAME -> oneLine(subject.datasetName(), NAME_LENGTH);
                        case SEGMENT -> hasFigures ? oneLine(result.segment, DETAIL_LENGTH) : "";
                        case RESULT_VALUE ->
                            hasFigures && result.resultValue != null
                                    ? Quantities.value(result.resultValue, result.unit, language)
                                    : "";
                        case CHECK_ATTRIBUTE ->
                            oneLine(Quantities.threshold(result.checkAttribute, result.unit, language), DETAIL_LENGTH);
                        case EXPECTED_RANGE -> hasFigures ? expectedRange() : "";
                        case COMPARED_VALUE -> hasFigures ? comparedValue() : "";
                        case REASON -> oneLine(result.reason, REASON_LENGTH);
                        case NOTE -> note;
                        case EXECUTION_DATE -> date(result.executionDate);
                        case OWNER -> oneLine(result.owner, DETAIL_LENGTH);
                        case DOWNSTREAM -> downstream(DOWNSTREAM_NAMES);
                        case WEIGHT -> Integer.toString(result.weight);
                        case DIMENSION -> result.dimension.name().toLowerCase(Locale.ROOT);
                        case URL -> link;
                    });
        }
        return values;
    }

    Tone tone() {
        return switch (subject.result().state) {
            case PASS -> Tone.GOOD;
            case WARN -> Tone.WARNING;
            case FAIL, ERROR -> Tone.BAD;
            case SKIPPED, STATE_UNSPECIFIED, UNRECOGNIZED -> Tone.NEUTRAL;
        };
    }

    private Phrase verdict() {
        return switch (subject.result().state) {
            case PASS -> Phrase.RECOVERED;
            case WARN -> Phrase.WARNING;
            case FAIL -> Phrase.FAILED;
            case ERROR -> Phrase.ERROR;
            case SKIPPED, STATE_UNSPECIFIED, UNRECOGNIZED -> Phrase.NOTICE;
        };
    }

    /** The first few of what a failure reaches. Up to half of them are exposures, which come last in the lineage. */
    String downstream(int most) {
        List<Dependent> all = subject.downstream().getDependentsList();
        if (subject.result().state == Result.State.PASS || all.isEmpty()) {
            return "";
        }
        List<Dependent> exposures = all.stream()
                .filter(dependent -> dependent.getKind().equals("exposure"))
                .limit(most / 2)
                .toList();
        List<String> names = Stream.concat(
                        all.stream()
                                .filter(dependent -> !exposures.contains(dependent))
                                .limit(most - exposures.size()),
                        exposures.stream())
                .map(dependent -> oneLine(dependent.getName(), DETAIL_LENGTH))
                .toList();
        int rest = subject.downstream().getTotalSize() - names.size();
        return String.join(Phrase.COMMA.in(language), names)
                + (rest == 0 ? "" : " " + Phrase.FURTHER.in(language, rest));
    }

    private String expectedRange() {
        ResultRow result = subject.result();
        return Quantities.range(result.expectedLower, result.expectedUpper, result.unit, language);
    }

    // The result's unit is that of the change, such as a percentage, and not that of the earlier value.
    private String comparedValue() {
        ResultDetail detail = subject.detail();
        if (!detail.hasComparedValue()) {
            return "";
        }
        String value = Quantities.value(detail.getComparedValue(), Unit.UNIT_UNSPECIFIED, language);
        return detail.hasComparedDate()
                ? value + " ("
                        + date(Instant.ofEpochSecond(detail.getComparedDate().getSeconds())) + ")"
                : value;
    }

    private String date(Instant time) {
        ZonedDateTime date = time.atZone(subject.zone());
        return (date.getSecond() == 0 ? MINUTES : SECONDS).format(date);
    }
}
