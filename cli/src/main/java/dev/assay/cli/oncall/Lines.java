package dev.assay.cli.oncall;

import com.google.protobuf.Timestamp;
import dev.assay.cli.client.Master;
import dev.assay.cli.records.Terminal;
import dev.assay.v1.Incident;
import dev.assay.v1.IncidentEvent;
import dev.assay.v1.Silence;
import java.time.Instant;
import java.util.Locale;
import java.util.stream.Collectors;

/** Incidents and silences in words. */
final class Lines {
    static final String FOOTER = "%n" + Master.HELP;

    private Lines() {}

    static String of(Incident incident) {
        String what = switch (incident.getKind()) {
            case SOURCE_UNREACHABLE -> "source " + incident.getDataSourceName() + " unreachable";
            case RUN_OVERDUE -> "run of " + incident.getDatasetName() + " overdue";
            case NO_WORKER -> "no worker";
            case PARTITION -> check(incident) + ", partition from " + time(incident.getExecutionDate());
            case CHECK, KIND_UNSPECIFIED, UNRECOGNIZED -> check(incident);
        };
        String assignee = incident.getAssignee().isEmpty() ? "" : " (" + incident.getAssignee() + ")";
        return Terminal.oneLine(
                "Incident " + incident.getId() + " is " + word(incident.getState()) + assignee + ": " + what);
    }

    static String downstream(Incident incident) {
        int rest = incident.getDownstreamTotal() - incident.getDownstreamCount();
        return Terminal.oneLine(incident.getDownstreamList().stream()
                .map(one -> one.getName() + (one.getKind().equals("model") ? "" : " (" + one.getKind() + ")"))
                .collect(Collectors.joining(", ", "Downstream: ", rest == 0 ? "" : " and " + rest + " more")));
    }

    static String of(IncidentEvent event) {
        return Terminal.oneLine(time(event.getCreateTime()) + "  " + word(event.getKind())
                + (event.getActor().isEmpty() ? "" : " by " + event.getActor())
                + (event.getText().isEmpty() ? "" : ": " + event.getText()));
    }

    static String of(Silence silence) {
        String tense = silence.getState() == Silence.State.ENDED ? " ended at " : " lasts until ";
        return "Silence " + silence.getId() + tense + time(silence.getEndTime());
    }

    private static String check(Incident incident) {
        return incident.getCheckName() + " on " + incident.getDatasetName();
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    private static Instant time(Timestamp time) {
        return Instant.ofEpochSecond(time.getSeconds());
    }
}
