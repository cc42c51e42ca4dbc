package dev.assay.cli.oncall;

import com.google.protobuf.Timestamp;
import dev.assay.cli.CommandFailure;
import dev.assay.cli.TypedDurations;
import dev.assay.cli.client.Master;
import dev.assay.engine.yaml.Hints;
import dev.assay.v1.CreateSilenceRequest;
import dev.assay.v1.EndSilenceRequest;
import dev.assay.v1.Silence;
import dev.assay.v1.SilenceServiceGrpc;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "silence",
        description = "Hold back the alerts of some checks for a while, or end a silence.",
        sortOptions = false,
        footer = Lines.FOOTER)
public final class SilenceCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Option(names = "--source", paramLabel = "NAME", description = "The checks of this data source.")
    String source = "";

    @Option(names = "--dataset", paramLabel = "NAME", description = "The checks of this dataset.")
    String dataset = "";

    @Option(names = "--check", paramLabel = "NAME", description = "This check of the dataset.")
    String check = "";

    @Option(names = "--owner", paramLabel = "NAME", description = "The checks of this owner.")
    String owner = "";

    @Option(names = "--all", description = "All checks.")
    boolean all;

    @Option(names = "--for", paramLabel = "LENGTH", description = "How long it lasts, such as 90m or 1d6h.")
    String length = "";

    @Option(names = "--until", paramLabel = "TIME", description = "When it ends, such as 2026-03-01T18:00+08:00.")
    String until = "";

    @Option(names = "--reason", paramLabel = "TEXT", description = "Why. Required.")
    String reason = "";

    @Option(names = "--end", paramLabel = "ID", description = "End this silence now. See 'assay get silences'.")
    @Nullable
    Long endedId;

    @Override
    public Integer call() {
        Function<SilenceServiceGrpc.SilenceServiceBlockingStub, Silence> change =
                endedId == null ? create() : end(endedId);
        try (Master master = Master.connect(System.getenv())) {
            spec.commandLine().getOut().println(Lines.of(master.call(SilenceServiceGrpc::newBlockingStub, change)));
        }
        return 0;
    }

    private Function<SilenceServiceGrpc.SilenceServiceBlockingStub, Silence> create() {
        if (all != (source + dataset + check + owner).isBlank()) {
            throw new CommandFailure("say what to silence: --source, --dataset, --check or --owner, or else --all");
        }
        if (reason.isBlank()) {
            throw new CommandFailure("a silence needs a --reason");
        }
        Instant end = endTime();
        Silence.Builder silence = Silence.newBuilder()
                .setDataSourceName(source)
                .setDatasetName(dataset)
                .setCheckName(check)
                .setOwner(owner)
                .setAllChecks(all)
                .setReason(reason)
                .setEndTime(
                        Timestamp.newBuilder().setSeconds(end.getEpochSecond()).setNanos(end.getNano()));
        return stub -> stub.createSilence(
                CreateSilenceRequest.newBuilder().setSilence(silence).build());
    }

    private Function<SilenceServiceGrpc.SilenceServiceBlockingStub, Silence> end(long id) {
        if (all || !(source + dataset + check + owner + length + until + reason).isEmpty()) {
            throw new CommandFailure("--end takes no other option");
        }
        return stub -> stub.endSilence(EndSilenceRequest.newBuilder().setId(id).build());
    }

    private Instant endTime() {
        if (length.isEmpty() == until.isEmpty()) {
            throw new CommandFailure("a silence needs an end: give either --for or --until");
        }
        if (until.isEmpty()) {
            return Instant.now()
                    .plus(TypedDurations.parse(length)
                            .orElseThrow(() -> new CommandFailure("--for " + TypedDurations.complaint(length))));
        }
        try {
            return OffsetDateTime.parse(until.strip().replaceFirst(" ", "T")).toInstant();
        } catch (DateTimeParseException e) {
            throw new CommandFailure(
                    "--until must be a time with its offset, such as 2026-03-01T18:00+08:00 or 2026-03-01T10:00Z, not "
                            + Hints.quote(until),
                    e);
        }
    }
}
