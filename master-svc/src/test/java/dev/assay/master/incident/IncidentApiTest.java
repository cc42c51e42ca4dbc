package dev.assay.master.incident;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Timestamp;
import dev.assay.master.Api;
import dev.assay.master.PlantedDataset;
import dev.assay.master.rpc.Times;
import dev.assay.v1.AcknowledgeIncidentRequest;
import dev.assay.v1.AssignIncidentRequest;
import dev.assay.v1.CommentOnIncidentRequest;
import dev.assay.v1.CreateSilenceRequest;
import dev.assay.v1.Dimension;
import dev.assay.v1.EndSilenceRequest;
import dev.assay.v1.Incident;
import dev.assay.v1.IncidentServiceGrpc;
import dev.assay.v1.ListIncidentsRequest;
import dev.assay.v1.ListSilencesRequest;
import dev.assay.v1.Problem;
import dev.assay.v1.ResolveIncidentRequest;
import dev.assay.v1.Silence;
import dev.assay.v1.SilenceServiceGrpc;
import io.grpc.Status;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class IncidentApiTest {
    @Inject
    Api api;

    @Inject
    Clock clock;

    private PlantedDataset dataset;
    private IncidentServiceGrpc.IncidentServiceBlockingStub incidents;
    private long id;

    @BeforeEach
    void plantIncident() {
        dataset = new PlantedDataset(api);
        incidents = api.admin(IncidentServiceGrpc::newBlockingStub);
        id = dataset.insert(
                "incident SET dataset_id = ?, check_id = ?, state = 'OPEN', last_result_id = 7, opened_at = NOW(),"
                        + " data_source_id = (SELECT MAX(id) FROM data_source)",
                dataset.id(),
                dataset.check("email is present", Dimension.COMPLETENESS, 1));
    }

    @AfterEach
    void removeDataset() {
        dataset.close();
    }

    @Test
    void eachChangeIsOnTheTimelineAndInTheAuditLogOnce() {
        assertThat(acknowledge("on it").getAssignee()).isEqualTo("admin");
        acknowledge("");
        assertThat(assign(" 数据平台 ").getAssignee()).isEqualTo("数据平台");
        assign("数据平台");
        comment("upstream job was late");
        resolve("");

        Incident incident = resolve("reloaded");

        assertThat(incident.getState()).isEqualTo(Incident.State.RESOLVED);
        assertThat(incident.hasResolveTime()).isTrue();
        assertThat(incident.getTimelineList())
                .extracting(event -> event.getKind() + " " + event.getActor() + " " + event.getText())
                .containsExactly(
                        "ACKNOWLEDGED admin on it",
                        "ASSIGNED admin 数据平台",
                        "COMMENTED admin upstream job was late",
                        "RESOLVED admin ",
                        "COMMENTED admin reloaded");
        assertThat(api.metadata()
                        .column("SELECT action FROM audit_event WHERE action LIKE 'incident.%' AND target = '" + id
                                + "'"))
                .hasSize(5);
        assertThat(api.metadata().column("SELECT resolved_by FROM incident WHERE review_at IS NOT NULL AND id = " + id))
                .as("left for a monitor to tell")
                .containsExactly("admin");
    }

    @Test
    void whatCannotBeDoneIsRefused() {
        Api.refused(Status.Code.INVALID_ARGUMENT, () -> comment(" "));
        Api.refused(Status.Code.INVALID_ARGUMENT, () -> comment("x".repeat(4001)));
        resolve("");
        Api.refused(Status.Code.FAILED_PRECONDITION, () -> acknowledge(""));
        id = Long.MAX_VALUE;
        Api.refused(Status.Code.NOT_FOUND, () -> resolve(""));
    }

    @Test
    void listIsFilteredAndHoldsIncidentsWithoutACheck() {
        String source = dataset.name().substring(0, dataset.name().indexOf('.'));
        long outage = dataset.insert(
                "incident SET kind = 'SOURCE_UNREACHABLE', state = 'OPEN', last_result_id = 0, opened_at = NOW(),"
                        + " data_source_id = (SELECT data_source_id FROM dataset WHERE id = ?)",
                dataset.id());
        String assignee = Api.unique("team");
        assign(assignee);

        assertThat(list(ListIncidentsRequest.newBuilder().setAssignee(assignee)))
                .containsExactly(id);
        assertThat(list(ListIncidentsRequest.newBuilder().setDataSourceName(source)))
                .containsExactly(outage, id);
        assertThat(list(ListIncidentsRequest.newBuilder().setOwner(assignee))).isEmpty();
    }

    @Test
    void silenceOfACheckNamesItsDatasetAndWakesItsIncidentWhenItEnds() {
        SilenceServiceGrpc.SilenceServiceBlockingStub silences = api.admin(SilenceServiceGrpc::newBlockingStub);
        Silence created = create(silence().setCheckName("email is present"));
        ListSilencesRequest.Builder listing = ListSilencesRequest.newBuilder().setDatasetName(dataset.name());
        assertThat(created.getState()).isEqualTo(Silence.State.ACTIVE);
        assertThat(created.getCheckId()).isPositive();
        assertThat(silences.listSilences(listing.build()).getSilencesList()).containsExactly(created);
        api.metadata().execute("UPDATE incident SET review_at = NULL WHERE id = " + id);

        Silence ended = silences.endSilence(
                EndSilenceRequest.newBuilder().setId(created.getId()).build());

        assertThat(ended.getState()).isEqualTo(Silence.State.ENDED);
        assertThat(api.metadata().number("SELECT COUNT(review_at) FROM incident WHERE id = " + id))
                .isEqualTo(1);
        assertThat(silences.listSilences(listing.build()).getSilencesList()).isEmpty();
        assertThat(silences.listSilences(listing.setIncludeEnded(true).build()).getSilencesList())
                .containsExactly(ended);
    }

    @Test
    void silenceNeedsAReasonAnEndAndSomethingToSilence() {
        Map.of(
                        silence().setReason(" "), "silence.reason",
                        silence().clearEndTime(), "silence.end_time",
                        silence().setEndTime(Timestamp.newBuilder().setSeconds(1)), "silence.end_time",
                        silence().setEndTime(Timestamp.newBuilder().setSeconds(Long.MAX_VALUE)), "silence.end_time",
                        silence().clearDatasetName(), "silence.all_checks")
                .forEach(
                        (silence, field) -> assertThat(Api.refused(Status.Code.INVALID_ARGUMENT, () -> create(silence)))
                                .extracting(Problem::getField)
                                .containsExactly(field));
        assertThat(Api.refused(Status.Code.NOT_FOUND, () -> create(silence().setCheckName("email is presnt"))))
                .extracting(Problem::getMessage)
                .allMatch(message -> message.contains("Did you mean 'email is present'"));
    }

    private Silence.Builder silence() {
        return Silence.newBuilder()
                .setDatasetName(dataset.name())
                .setReason("planned reload")
                .setEndTime(Times.timestamp(clock.instant().plusSeconds(3600)));
    }

    private Silence create(Silence.Builder silence) {
        return api.admin(SilenceServiceGrpc::newBlockingStub)
                .createSilence(
                        CreateSilenceRequest.newBuilder().setSilence(silence).build());
    }

    private List<Long> list(ListIncidentsRequest.Builder request) {
        return incidents.listIncidents(request.build()).getIncidentsList().stream()
                .map(Incident::getId)
                .toList();
    }

    private Incident acknowledge(String comment) {
        return incidents.acknowledgeIncident(AcknowledgeIncidentRequest.newBuilder()
                .setIncidentId(id)
                .setComment(comment)
                .build());
    }

    private Incident resolve(String comment) {
        return incidents.resolveIncident(ResolveIncidentRequest.newBuilder()
                .setIncidentId(id)
                .setComment(comment)
                .build());
    }

    private Incident assign(String assignee) {
        return incidents.assignIncident(AssignIncidentRequest.newBuilder()
                .setIncidentId(id)
                .setAssignee(assignee)
                .build());
    }

    private Incident comment(String comment) {
        return incidents.commentOnIncident(CommentOnIncidentRequest.newBuilder()
                .setIncidentId(id)
                .setComment(comment)
                .build());
    }
}
