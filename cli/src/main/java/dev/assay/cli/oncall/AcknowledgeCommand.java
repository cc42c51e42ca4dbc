package dev.assay.cli.oncall;

import dev.assay.v1.AcknowledgeIncidentRequest;
import dev.assay.v1.Incident;
import dev.assay.v1.IncidentServiceGrpc.IncidentServiceBlockingStub;
import picocli.CommandLine.Command;

@Command(
        name = "acknowledge",
        description = "Take on incidents, which stops their repeats and escalation.",
        footer = Lines.FOOTER)
public final class AcknowledgeCommand extends StateCommand {
    @Override
    Incident change(IncidentServiceBlockingStub incidents, long id) {
        return incidents.acknowledgeIncident(AcknowledgeIncidentRequest.newBuilder()
                .setIncidentId(id)
                .setComment(comment)
                .build());
    }
}
