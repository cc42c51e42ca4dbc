package dev.assay.monitor.incident;

import static dev.assay.metadata.delivery.LocalTexts.text;
import static java.util.stream.Collectors.joining;

import dev.assay.metadata.database.Texts;
import dev.assay.metadata.incident.IncidentRow;
import dev.assay.metadata.message.Quantities;
import dev.assay.metadata.result.ResultRow;
import dev.assay.monitor.match.Route;
import dev.assay.v1.Channel;
import dev.assay.v1.LocalText;
import java.util.List;
import java.util.Optional;

/** The lines that are added to an alert: why it is told now, and which segments it covers. */
final class Notes {
    private static final int NAMED_SEGMENTS = 5;
    private static final int SEGMENT_LENGTH = 40;

    private Notes() {}

    static Optional<LocalText> why(Cause cause, IncidentRow incident, Route route) {
        long minutes = route.escalationDelay().toMinutes();
        int count = incident.failureCount;
        return switch (cause) {
            case FIRST ->
                incident.checkId != null && count > 1
                        ? Optional.of(text(count + " failures in a row", "已连续失败 " + count + " 次"))
                        : Optional.empty();
            case WORSE -> Optional.of(text("It has got worse", "情况已恶化"));
            case OUTLASTED_SILENCE -> Optional.of(text("Still open after its silence", "静默结束后仍未恢复"));
            case REPEAT -> Optional.of(text("Reminder: still open", "提醒：仍未恢复"));
            case ESCALATION ->
                Optional.of(
                        text("Escalated: not acknowledged within " + minutes + " min", "已升级：" + minutes + " 分钟内无人确认"));
        };
    }

    static Optional<LocalText> segments(List<ResultRow> ranked) {
        if (ranked.size() < 2) {
            return Optional.empty();
        }
        return Optional.of(text(
                ranked.size() + " segments are affected. Moved most: " + named(ranked, Channel.Language.EN),
                "共 " + ranked.size() + " 个分组异常，变化最大：" + named(ranked, Channel.Language.ZH)));
    }

    private static String named(List<ResultRow> ranked, Channel.Language language) {
        return ranked.stream()
                .limit(NAMED_SEGMENTS)
                .map(result -> Texts.cut(result.segment, SEGMENT_LENGTH)
                        + (result.resultValue == null
                                ? ""
                                : " = " + Quantities.value(result.resultValue, result.unit, language)))
                .collect(joining(", "));
    }
}
