package dev.assay.cli.oncall;

import dev.assay.v1.Incident;
import dev.assay.v1.IncidentServiceGrpc.IncidentServiceBlockingStub;
import dev.assay.v1.ResolveIncidentRequest;
import picocli.CommandLine.Command;

@Command(name = "resolve", description = "End incidents by hand.", footer = Lines.FOOTER)
public final class ResolveCommand extends StateCommand {
    @Override
    Incident change(IncidentServiceBlockingStub incidents, long id) {
        return incidents.resolveIncident(ResolveIncidentRequest.newBuilder()
                .setIncidentId(id)
                .setComment(comment)
                .build());
    }
}
