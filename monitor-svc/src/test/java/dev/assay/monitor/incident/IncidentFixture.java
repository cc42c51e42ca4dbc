package dev.assay.monitor.incident;

import com.google.protobuf.TextFormat;
import dev.assay.metadata.alerting.AlertRuleRow;
import dev.assay.metadata.alerting.SilenceRow;
import dev.assay.metadata.check.CheckRow;
import dev.assay.metadata.result.ResultRow;
import dev.assay.monitor.MonitorFixture;
import dev.assay.monitor.Receiver;
import dev.assay.v1.AlertRule;
import dev.assay.v1.Result;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/** Plants rules and silences, and turns the timers' loops along with the heartbeat's. */
abstract class IncidentFixture extends MonitorFixture {
    @Inject
    Reviews reviews;

    @Inject
    Outages outages;

    @Inject
    Stalls stalls;

    /** {@code settings} is an {@link AlertRule} in protobuf's text format. */
    void rule(String name, String settings) {
        AlertRuleRow row = new AlertRuleRow();
        row.name = name;
        try {
            row.settings = TextFormat.parse(settings, AlertRule.class).toByteArray();
        } catch (TextFormat.ParseException e) {
            throw new IllegalArgumentException(e);
        }
        store(List.of(row));
    }

    void silence(Duration length, Consumer<SilenceRow> scope) {
        SilenceRow silence = new SilenceRow();
        silence.reason = "planned reload";
        silence.startsAt = clock.instant();
        silence.endsAt = clock.instant().plus(length);
        scope.accept(silence);
        store(List.of(silence));
    }

    ResultRow reportAndRun(CheckRow check, Result.State state, int dayOfMarch) {
        ResultRow result = report(check, state, dayOfMarch);
        runAllAfter(Duration.ofSeconds(1));
        return result;
    }

    void runAllAfter(Duration wait) {
        clock.advance(wait);
        intake.runOnce()
                .chain(outages::runOnce)
                .chain(reviews::runOnce)
                .chain(sender::runOnce)
                .await()
                .atMost(PATIENCE);
    }

    /** One field of each webhook request so far. */
    List<String> told(String field) {
        return receiver.requests().stream()
                .map(request -> request.json().getString(field))
                .toList();
    }

    List<String> toldTo() {
        return receiver.requests().stream().map(Receiver.Request::target).toList();
    }

    List<String> incidents() {
        return database.column("SELECT state FROM incident ORDER BY id");
    }

    List<String> timeline() {
        return database.column("SELECT kind FROM incident_event ORDER BY id");
    }
}
