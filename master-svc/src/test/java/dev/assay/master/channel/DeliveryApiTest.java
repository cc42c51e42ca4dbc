package dev.assay.master.channel;

import static dev.assay.master.Api.refused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.master.Api;
import dev.assay.master.PlantedDataset;
import dev.assay.metadata.channel.ChannelStore;
import dev.assay.metadata.database.Sql;
import dev.assay.metadata.delivery.DeliveryQueue;
import dev.assay.metadata.delivery.DeliveryRow;
import dev.assay.metadata.delivery.DeliveryStore;
import dev.assay.metadata.delivery.MessageStore;
import dev.assay.metadata.delivery.Outgoing;
import dev.assay.metadata.result.ResultRow;
import dev.assay.v1.AlertMessage;
import dev.assay.v1.Channel;
import dev.assay.v1.ChannelServiceGrpc;
import dev.assay.v1.CreateChannelRequest;
import dev.assay.v1.Delivery;
import dev.assay.v1.DeliveryServiceGrpc;
import dev.assay.v1.DeliveryServiceGrpc.DeliveryServiceBlockingStub;
import dev.assay.v1.Dimension;
import dev.assay.v1.GetChannelRequest;
import dev.assay.v1.GetMessageRequest;
import dev.assay.v1.ListDeliveriesRequest;
import dev.assay.v1.ListDeliveriesResponse;
import dev.assay.v1.ListMessagesRequest;
import dev.assay.v1.PreviewMessageRequest;
import dev.assay.v1.PreviewMessageResponse;
import dev.assay.v1.Problem;
import dev.assay.v1.Result;
import dev.assay.v1.RetryDeliveryRequest;
import dev.assay.v1.UpdateChannelRequest;
import io.grpc.Status;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class DeliveryApiTest {
    private static final Instant NOW = Instant.parse("2026-03-02T00:00:00Z");

    private final String destination = Api.unique("channel");

    @Inject
    Api api;

    @Inject
    DeliveryQueue queue;

    @Inject
    DeliveryStore deliveries;

    @Inject
    MessageStore messages;

    @Inject
    ChannelStore channels;

    private PlantedDataset dataset;
    private DeliveryServiceBlockingStub log;

    @BeforeEach
    void plant() {
        dataset = new PlantedDataset(api);
        log = api.admin(DeliveryServiceGrpc::newBlockingStub);
    }

    @AfterEach
    void clear() {
        dataset.close();
        api.metadata().execute("DELETE FROM channel WHERE name = '" + destination + "'");
    }

    @Test
    void digestsLinkLeadsToAllThatItCoversPageByPage() {
        List<DeliveryRow> covered = List.of(queueFailure("first"), queueFailure("second"));
        queueFailure("later");
        long message = api.transaction(() -> messages.begin(destination, covered, NOW));

        ListDeliveriesRequest request = ListDeliveriesRequest.newBuilder()
                .setMessageId(message)
                .setPageSize(1)
                .build();
        ListDeliveriesResponse page = log.listDeliveries(request);
        ListDeliveriesResponse next = log.listDeliveries(
                request.toBuilder().setPageToken(page.getNextPageToken()).build());

        assertThat(page.getDeliveries(0).getTitle().getEnglish()).isEqualTo("Failed: second on " + dataset.name());
        assertThat(next.getDeliveriesList()).extracting(Delivery::getCheckName).containsExactly("first");
        assertThat(next.getNextPageToken()).isEmpty();
        assertThat(log.getMessage(GetMessageRequest.newBuilder().setId(message).build())
                        .getDeliveryCount())
                .isEqualTo(2);
        assertThat(log.listMessages(ListMessagesRequest.newBuilder()
                                .setDestination(destination)
                                .setDeliveryId(covered.get(0).id)
                                .build())
                        .getMessagesList())
                .extracting(AlertMessage::getId)
                .containsExactly(message);
    }

    @Test
    void failedDeliveryCanBeRetriedAndASentOneCannot() {
        DeliveryRow row = queueFailure("rows");
        api.transaction(() -> deliveries.finish(List.of(row), DeliveryRow.State.FAILED, "refused", NOW));
        ListDeliveriesRequest.Builder mine = ListDeliveriesRequest.newBuilder().setDestination(destination);
        assertThat(log.listDeliveries(
                                mine.clone().addStates(Delivery.State.FAILED).build())
                        .getDeliveriesList())
                .hasSize(1);
        RetryDeliveryRequest retry =
                RetryDeliveryRequest.newBuilder().setId(row.id).build();

        Delivery retried = log.retryDelivery(retry);

        assertThat(retried.getState()).isEqualTo(Delivery.State.PENDING);
        assertThat(retried.getIdempotencyKey()).isEqualTo(row.idempotencyKey);
        assertThat(log.listDeliveries(mine.build()).getDeliveriesList()).containsExactly(retried);
        assertThat(log.listDeliveries(mine.setResultId(retried.getResultId()).build())
                        .getDeliveriesList())
                .containsExactly(retried);
        api.transaction(() -> deliveries.finish(List.of(row), DeliveryRow.State.SENT, "", NOW));
        refused(Status.Code.FAILED_PRECONDITION, () -> log.retryDelivery(retry));
    }

    @Test
    void deadChannelShowsSinceWhenAndHowMuchWaits() {
        create(slack().setLanguage(Channel.Language.ZH)
                .putMentions("growth-team", "U012")
                .setAtMostOnce(true));
        queueFailure("rows");
        api.transaction(() -> channels.recordError(destination, NOW, "down")
                .chain(() -> channels.recordError(destination, NOW.plusSeconds(9), "down")));

        Channel channel = api.admin(ChannelServiceGrpc::newBlockingStub)
                .getChannel(GetChannelRequest.newBuilder().setName(destination).build());

        assertThat(channel.getHealth()).isEqualTo(Channel.Health.FAILING);
        assertThat(channel.getFailingSinceTime().getSeconds()).isEqualTo(NOW.getEpochSecond());
        assertThat(channel.getPendingCount()).isEqualTo(1);
        assertThat(channel.getLanguage()).isEqualTo(Channel.Language.ZH);
        assertThat(channel.getAtMostOnce()).isTrue();
    }

    @Test
    void sameMentionsInAnotherOrderChangeNothing() {
        Channel created = create(slack().putMentions("b-team", "U2").putMentions("a-team", "U1"));

        Channel updated = api.admin(ChannelServiceGrpc::newBlockingStub)
                .updateChannel(UpdateChannelRequest.newBuilder()
                        .setName(destination)
                        .setChannel(slack().putMentions("b-team", "U2").putMentions("a-team", "U1"))
                        .build());

        assertThat(updated.getMentionsMap()).containsEntry("a-team", "U1").hasSize(2);
        assertThat(updated.getEtag()).isEqualTo(created.getEtag());
    }

    @Test
    void mentionThatCouldEndItsMarkupIsRefused() {
        assertThat(refused(Status.Code.INVALID_ARGUMENT, () -> create(slack().putMentions("team", "U1> <!here"))))
                .extracting(Problem::getField)
                .containsExactly("channel.mentions");
    }

    @Test
    void previewRendersAResultOrSaysWhyItCannot() {
        long result = failure("rows");
        PreviewMessageResponse good = log.previewMessage(PreviewMessageRequest.newBuilder()
                .setTemplate("{{verdict}} {{check_name}}")
                .setLanguage(Channel.Language.ZH)
                .setResultId(result)
                .build());
        PreviewMessageResponse bad = log.previewMessage(
                PreviewMessageRequest.newBuilder().setTemplate("{{chek}}").build());

        assertThat(good.getText()).isEqualTo("失败 rows\nhttp://localhost:8080/results/" + result);
        assertThat(good.getProblem()).isEmpty();
        assertThat(bad.getProblem()).contains("line 1", "chek");
        assertThat(bad.getText()).startsWith("Failed: email is present");
    }

    private Channel.Builder slack() {
        return Channel.newBuilder()
                .setName(destination)
                .setType(Channel.Type.SLACK)
                .setUrl("https://hooks.example.com/x");
    }

    private Channel create(Channel.Builder channel) {
        return api.admin(ChannelServiceGrpc::newBlockingStub)
                .createChannel(
                        CreateChannelRequest.newBuilder().setChannel(channel).build());
    }

    private long failure(String checkName) {
        return dataset.result(dataset.check(checkName, Dimension.COMPLETENESS, 1), "2026-03-01", Result.State.FAIL);
    }

    private DeliveryRow queueFailure(String checkName) {
        long result = failure(checkName);
        return api.transaction(() -> Sql.select(ResultRow.class, "from ResultRow where id = ?1", result)
                        .chain(rows -> queue.add(List.of(Outgoing.failure(destination, rows.get(0), null)), NOW))
                        .chain(() -> Sql.select(DeliveryRow.class, "from DeliveryRow where resultId = ?1", result)))
                .get(0);
    }
}
