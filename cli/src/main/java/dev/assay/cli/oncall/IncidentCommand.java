package dev.assay.cli.oncall;

import dev.assay.cli.client.Master;
import dev.assay.v1.AssignIncidentRequest;
import dev.assay.v1.CommentOnIncidentRequest;
import dev.assay.v1.GetIncidentRequest;
import dev.assay.v1.Incident;
import dev.assay.v1.IncidentServiceGrpc;
import dev.assay.v1.IncidentServiceGrpc.IncidentServiceBlockingStub;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "incident",
        description = "Show an incident's timeline, assign it, or comment on it.",
        sortOptions = false,
        footer = Lines.FOOTER)
public final class IncidentCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "ID", description = "As 'assay get incidents' lists it.")
    long id;

    @Option(names = "--assign", paramLabel = "NAME", description = "A person or a team, or '' for nobody.")
    @Nullable
    String assignee;

    @Option(
            names = {"-m", "--comment"},
            paramLabel = "TEXT",
            description = "A comment for the timeline.")
    @Nullable
    String comment;

    @Override
    public Integer call() {
        try (Master master = Master.connect(System.getenv())) {
            Incident incident = master.call(IncidentServiceGrpc::newBlockingStub, this::changeAndRead);
            PrintWriter out = spec.commandLine().getOut();
            out.println(Lines.of(incident));
            if (incident.getDownstreamCount() > 0) {
                out.println(Lines.downstream(incident));
            }
            incident.getTimelineList().forEach(event -> out.println("  " + Lines.of(event)));
        }
        return 0;
    }

    private Incident changeAndRead(IncidentServiceBlockingStub incidents) {
        Incident incident = incidents.getIncident(
                GetIncidentRequest.newBuilder().setIncidentId(id).build());
        if (assignee != null) {
            incident = incidents.assignIncident(AssignIncidentRequest.newBuilder()
                    .setIncidentId(id)
                    .setAssignee(assignee)
                    .build());
        }
        if (comment != null) {
            incident = incidents.commentOnIncident(CommentOnIncidentRequest.newBuilder()
                    .setIncidentId(id)
                    .setComment(comment)
                    .build());
        }
        return incident;
    }
}
