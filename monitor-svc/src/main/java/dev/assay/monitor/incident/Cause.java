package dev.assay.monitor.incident;

import dev.assay.v1.IncidentEvent;

/** Why a destination is told of an incident. */
enum Cause {
    FIRST(IncidentEvent.Kind.ALERTED),
    WORSE(IncidentEvent.Kind.ALERTED),
    OUTLASTED_SILENCE(IncidentEvent.Kind.ALERTED),
    REPEAT(IncidentEvent.Kind.REPEATED),
    ESCALATION(IncidentEvent.Kind.ESCALATED);

    final IncidentEvent.Kind event;

    Cause(IncidentEvent.Kind event) {
        this.event = event;
    }
}
