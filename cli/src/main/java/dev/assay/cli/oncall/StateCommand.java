package dev.assay.cli.oncall;

import dev.assay.cli.client.Master;
import dev.assay.v1.Incident;
import dev.assay.v1.IncidentServiceGrpc;
import dev.assay.v1.IncidentServiceGrpc.IncidentServiceBlockingStub;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Moves incidents to another state, one after the other. The first that is refused stops it. */
abstract class StateCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "ID", arity = "1..*", description = "As 'assay get incidents' lists it.")
    List<Long> ids = new ArrayList<>();

    @Option(
            names = {"-m", "--comment"},
            paramLabel = "TEXT",
            description = "A comment for the timeline.")
    String comment = "";

    abstract Incident change(IncidentServiceBlockingStub incidents, long id);

    @Override
    public Integer call() {
        try (Master master = Master.connect(System.getenv())) {
            for (long id : ids) {
                Incident changed = master.call(IncidentServiceGrpc::newBlockingStub, stub -> change(stub, id));
                spec.commandLine().getOut().println(Lines.of(changed));
            }
        }
        return 0;
    }
}
