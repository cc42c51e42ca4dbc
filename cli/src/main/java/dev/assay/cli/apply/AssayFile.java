package dev.assay.cli.apply;

import dev.assay.cli.CommandFailure;
import dev.assay.cli.client.Master;
import dev.assay.cli.client.Refusals;
import dev.assay.engine.yaml.InvalidInput;
import dev.assay.engine.yaml.YamlNode;
import dev.assay.engine.yaml.YamlReader;
import dev.assay.v1.ApplyRequest;
import dev.assay.v1.ApplyResponse;
import dev.assay.v1.ApplyServiceGrpc;
import dev.assay.v1.Problem;
import dev.assay.v1.Pruning;
import dev.assay.v1.SecretName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** An {@code assay.yml} that has been read. Its shape is checked here, and its meaning by the master. */
public final class AssayFile {
    /** The master's limit for a request, which is never larger than its file. */
    static final int MAX_BYTES = 32 << 20;

    private static final int MAX_VALUES = 2_000_000;

    private final ApplyRequest request;
    private final Pruning sections;
    private final Reading reading;

    private AssayFile(ApplyRequest request, Pruning sections, Reading reading) {
        this.request = request;
        this.sections = sections;
        this.reading = reading;
    }

    /**
     * Reads a file's text.
     *
     * @throws InvalidInput at the first mistake
     */
    public static AssayFile parse(String name, String text, Map<String, String> environment) {
        YamlNode document = YamlReader.read(name, text, MAX_VALUES, MAX_BYTES);
        if (document.isNull()) {
            throw document.error("The file is empty: it needs 'data_sources', 'channels', 'datasets' or 'alert_rules'");
        }
        Reading plain = new Reading(environment, new Places(name, text), false, new ArrayList<>());
        Reading reading = plain.withExactNames(
                new Section(document, "The file", "", plain).bool("exact_names").orElse(false));
        Section file = new Section(document, "The file", "", reading);
        ApplyRequest.Builder request = ApplyRequest.newBuilder()
                .addAllDataSources(file.each("data_sources", "A data source", RecordSections::source))
                .addAllChannels(file.each("channels", "A channel", RecordSections::channel))
                .addAllDatasets(file.each("datasets", "A dataset", RecordSections::dataset))
                .addAllAlertRules(file.each("alert_rules", "An alert rule", AlertSections::rule))
                .addAllTemplates(file.each("templates", "A template", RecordSections::template));
        file.section("daily_summary").map(AlertSections::summary).ifPresent(request::setDailySummary);
        file.verbatim("exact_names");
        file.refuseOthers();
        Pruning sections = Pruning.newBuilder()
                .setDataSources(file.has("data_sources"))
                .setChannels(file.has("channels"))
                .setDatasets(file.has("datasets"))
                .setAlertRules(file.has("alert_rules"))
                .setTemplates(file.has("templates"))
                .build();
        return new AssayFile(request.build(), sections, reading);
    }

    /** Sends a request. If the master refuses it, the failure has each problem in the words of {@code describe}. */
    public static ApplyResponse send(Master master, ApplyRequest request, Function<Problem, String> describe) {
        try {
            return master.call(ApplyServiceGrpc::newBlockingStub, stub -> stub.apply(request));
        } catch (CommandFailure failure) {
            List<Problem> problems = Refusals.problems(failure);
            if (problems.isEmpty()) {
                throw failure;
            }
            throw new CommandFailure(refusal(problems.stream().map(describe).toList()), failure);
        }
    }

    /** Sends the file. If the master refuses it, the failure gives each problem's place. */
    public ApplyResponse apply(Master master, boolean dryRun) {
        requireSecrets(master);
        return send(master, request.toBuilder().setValidateOnly(dryRun).build(), this::describe);
    }

    /** The same file, asking to remove the records that its sections do not name. */
    AssayFile pruning(boolean force) {
        return new AssayFile(
                request.toBuilder()
                        .setPrune(sections.toBuilder().setForce(force))
                        .build(),
                sections,
                reading);
    }

    ApplyRequest request() {
        return request;
    }

    String describe(Problem problem) {
        return reading.places().describe(problem);
    }

    // Not left to the master, to which a secret that is left out means none, and whose refusal holds few problems.
    private void requireSecrets(Master master) {
        if (reading.unsetSecrets().isEmpty()) {
            return;
        }
        Set<SecretName> stored = SystemExport.secrets(master);
        List<String> needed = reading.unsetSecrets().stream()
                .filter(unset -> !stored.contains(unset.secret()))
                .map(Reading.UnsetSecret::describe)
                .toList();
        if (!needed.isEmpty()) {
            throw new CommandFailure(refusal(needed));
        }
    }

    private static String refusal(List<String> problems) {
        return problems.stream().collect(Collectors.joining("\nerror: ", "", "\nNothing was applied."));
    }
}
