package dev.assay.master.access;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Message;
import dev.assay.metadata.account.OwnerReader.Kind;
import dev.assay.v1.AcknowledgeIncidentRequest;
import dev.assay.v1.ApplyRequest;
import dev.assay.v1.AssignIncidentRequest;
import dev.assay.v1.BacktestRuleRequest;
import dev.assay.v1.BatchCreateChecksRequest;
import dev.assay.v1.BatchUpdateDatasetsRequest;
import dev.assay.v1.CancelRunsRequest;
import dev.assay.v1.Check;
import dev.assay.v1.CommentOnIncidentRequest;
import dev.assay.v1.ComputeProfileRequest;
import dev.assay.v1.CreateAlertRuleRequest;
import dev.assay.v1.CreateCheckRequest;
import dev.assay.v1.CreateDatasetRequest;
import dev.assay.v1.CreateSilenceRequest;
import dev.assay.v1.CreateTemplateRequest;
import dev.assay.v1.DbtNode;
import dev.assay.v1.DbtTest;
import dev.assay.v1.DeleteAlertRuleRequest;
import dev.assay.v1.DeleteCheckRequest;
import dev.assay.v1.DeleteDatasetRequest;
import dev.assay.v1.DeleteTemplateRequest;
import dev.assay.v1.EndSilenceRequest;
import dev.assay.v1.ExplainChecksRequest;
import dev.assay.v1.ImportChecksRequest;
import dev.assay.v1.ImportDbtProjectRequest;
import dev.assay.v1.LoadDbtResultsRequest;
import dev.assay.v1.MarkExpectedRequest;
import dev.assay.v1.ResolveIncidentRequest;
import dev.assay.v1.RetryDeliveryRequest;
import dev.assay.v1.RetryRunRequest;
import dev.assay.v1.RunGateRequest;
import dev.assay.v1.ScanDataSourceRequest;
import dev.assay.v1.SetHolidaysRequest;
import dev.assay.v1.Silence;
import dev.assay.v1.TestChannelRequest;
import dev.assay.v1.TriggerRunRequest;
import dev.assay.v1.TryCheckRequest;
import dev.assay.v1.UpdateAlertRuleRequest;
import dev.assay.v1.UpdateCheckRequest;
import dev.assay.v1.UpdateDailySummaryRequest;
import dev.assay.v1.UpdateDatasetRequest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** The target of each request that needs an editor. A test holds this table to the protos. */
final class Targets {
    private static final Map<Descriptor, Function<Message, Target>> BY_REQUEST = new HashMap<>();

    static {
        add(ScanDataSourceRequest.getDefaultInstance(), request -> Target.source(request.getName()));

        add(
                CreateDatasetRequest.getDefaultInstance(),
                request -> Target.dataset(request.getDataset().getDatasetName()));
        add(UpdateDatasetRequest.getDefaultInstance(), request -> Target.dataset(request.getDatasetName()));
        add(
                BatchUpdateDatasetsRequest.getDefaultInstance(),
                request -> Target.datasets(request.getDatasetNamesList().stream()));
        add(DeleteDatasetRequest.getDefaultInstance(), request -> Target.dataset(request.getDatasetName()));
        add(ComputeProfileRequest.getDefaultInstance(), request -> Target.dataset(request.getDatasetName()));
        add(SetHolidaysRequest.getDefaultInstance(), request -> Target.dataset(request.getDatasetName()));
        add(ApplyRequest.getDefaultInstance(), Targets::ofFile);
        add(
                ImportDbtProjectRequest.getDefaultInstance(),
                request -> Target.datasets(Stream.concat(
                        request.getNodesList().stream()
                                .map(DbtNode::getDatasetName)
                                .filter(name -> !name.isEmpty()),
                        request.getTestsList().stream()
                                .map(DbtTest::getDatasetName)
                                .filter(name -> !name.isEmpty()))));
        add(
                LoadDbtResultsRequest.getDefaultInstance(),
                request -> new Target(request.getDataSourceNamesList(), Map.of()));

        add(
                CreateCheckRequest.getDefaultInstance(),
                request -> Target.dataset(request.getCheck().getDatasetName()));
        add(
                BatchCreateChecksRequest.getDefaultInstance(),
                request -> Target.datasets(request.getChecksList().stream().map(Check::getDatasetName)));
        add(UpdateCheckRequest.getDefaultInstance(), request -> Target.record(Kind.CHECK, request.getId()));
        add(DeleteCheckRequest.getDefaultInstance(), request -> Target.record(Kind.CHECK, request.getId()));
        add(ImportChecksRequest.getDefaultInstance(), request -> Target.dataset(request.getDatasetName()));
        add(TryCheckRequest.getDefaultInstance(), request -> Target.dataset(request.getDatasetName()));
        add(ExplainChecksRequest.getDefaultInstance(), request -> Target.dataset(request.getDatasetName()));
        add(BacktestRuleRequest.getDefaultInstance(), request -> Target.dataset(request.getDatasetName()));

        add(TriggerRunRequest.getDefaultInstance(), request -> Target.dataset(request.getDatasetName()));
        add(RunGateRequest.getDefaultInstance(), request -> Target.dataset(request.getDatasetName()));
        add(RetryRunRequest.getDefaultInstance(), request -> Target.record(Kind.RUN, request.getRunId()));
        add(
                CancelRunsRequest.getDefaultInstance(),
                request -> Target.records(Kind.RUN, request.getRunIdsList())
                        .and(Target.record(Kind.BACKFILL, request.getBackfillId())));
        add(MarkExpectedRequest.getDefaultInstance(), request -> Target.record(Kind.RESULT, request.getResultId()));

        add(
                AcknowledgeIncidentRequest.getDefaultInstance(),
                request -> Target.record(Kind.INCIDENT, request.getIncidentId()));
        add(
                ResolveIncidentRequest.getDefaultInstance(),
                request -> Target.record(Kind.INCIDENT, request.getIncidentId()));
        add(
                AssignIncidentRequest.getDefaultInstance(),
                request -> Target.record(Kind.INCIDENT, request.getIncidentId()));
        add(
                CommentOnIncidentRequest.getDefaultInstance(),
                request -> Target.record(Kind.INCIDENT, request.getIncidentId()));
        add(CreateSilenceRequest.getDefaultInstance(), request -> ofSilence(request.getSilence()));
        add(EndSilenceRequest.getDefaultInstance(), request -> Target.record(Kind.SILENCE, request.getId()));
        add(RetryDeliveryRequest.getDefaultInstance(), request -> Target.record(Kind.DELIVERY, request.getId()));

        for (Message shared : List.<Message>of(
                CreateAlertRuleRequest.getDefaultInstance(),
                UpdateAlertRuleRequest.getDefaultInstance(),
                DeleteAlertRuleRequest.getDefaultInstance(),
                UpdateDailySummaryRequest.getDefaultInstance(),
                CreateTemplateRequest.getDefaultInstance(),
                DeleteTemplateRequest.getDefaultInstance(),
                TestChannelRequest.getDefaultInstance())) {
            add(shared, request -> Target.EVERYONE);
        }
    }

    private Targets() {}

    static boolean knows(Descriptor request) {
        return BY_REQUEST.containsKey(request);
    }

    static Target of(Message request) {
        return BY_REQUEST
                .getOrDefault(request.getDescriptorForType(), unknown -> Target.EVERYONE)
                .apply(request);
    }

    // Whatever else a file may come to hold concerns everyone, until it is named here.
    private static Target ofFile(ApplyRequest file) {
        return file.toBuilder().clearDatasets().clearValidateOnly().build().getSerializedSize() > 0
                ? Target.EVERYONE
                : Target.datasets(file.getDatasetsList().stream()
                        .map(applied -> applied.getDataset().getDatasetName()));
    }

    private static Target ofSilence(Silence silence) {
        return silence.getAllChecks()
                ? Target.EVERYONE
                : Target.source(silence.getDataSourceName())
                        .and(Target.dataset(silence.getDatasetName()))
                        .and(Target.record(Kind.CHECK, silence.getCheckId()));
    }

    @SuppressWarnings("unchecked") // A request is of the class that its descriptor's prototype has.
    private static <Q extends Message> void add(Q prototype, Function<Q, Target> target) {
        BY_REQUEST.put(prototype.getDescriptorForType(), request -> target.apply((Q) request));
    }
}
