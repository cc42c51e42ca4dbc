package dev.assay.master.channel;

import static dev.assay.master.Api.refused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.protobuf.FieldMask;
import dev.assay.master.Api;
import dev.assay.master.PlantedDataset;
import dev.assay.master.access.Caller;
import dev.assay.master.rpc.Problems;
import dev.assay.metadata.channel.ChannelRow;
import dev.assay.metadata.channel.ChannelStore;
import dev.assay.metadata.secret.Secrets;
import dev.assay.testkit.SettableClock;
import dev.assay.v1.Change;
import dev.assay.v1.Channel;
import dev.assay.v1.ChannelServiceGrpc;
import dev.assay.v1.ChannelServiceGrpc.ChannelServiceBlockingStub;
import dev.assay.v1.CreateChannelRequest;
import dev.assay.v1.DeleteChannelRequest;
import dev.assay.v1.Dimension;
import dev.assay.v1.GetChannelRequest;
import dev.assay.v1.ListChannelsRequest;
import dev.assay.v1.ListChannelsResponse;
import dev.assay.v1.Problem;
import dev.assay.v1.TestChannelRequest;
import dev.assay.v1.TestChannelResponse;
import dev.assay.v1.UpdateChannelRequest;
import dev.assay.v1.User;
import io.grpc.Status;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class ChannelApiTest {
    private static final String URL = "https://hooks.example.com/in?token=hush";
    private static final Caller ADMIN = new Caller(1, "admin", User.Role.ADMIN);

    private final String name = Api.unique("channel");

    @Inject
    Api api;

    @Inject
    Channels channels;

    @Inject
    ChannelStore store;

    @Inject
    Secrets secrets;

    @Inject
    SettableClock clock;

    @Test
    void secretsAreNeitherReturnedNorStoredOrAuditedInTheClear() {
        Channel created = create(webhook());
        Channel updated = update(Channel.newBuilder().setUrl(URL + "-too"));

        assertThat(created.getUrlHost()).isEqualTo("hooks.example.com");
        assertThat(created.getHasSecret()).isTrue();
        assertThat(List.of(created, updated, get()).toString()).doesNotContain("hush");
        assertThat(api.metadata()
                        .number("SELECT count(*) FROM channel WHERE CONCAT(sealed_url, sealed_secret) LIKE '%hush%'"))
                .isZero();
        assertThat(audited()).containsExactly("channel.create ", "channel.update url");
    }

    @Test
    void applyKeepsSecretsThatAreLeftOutAndASecondTimeChangesNothing() {
        assertThat(apply(webhook()).getAction()).isEqualTo(Change.Action.CREATED);
        assertThat(apply(webhook().setUrl(" " + URL + "\n")).getAction()).isEqualTo(Change.Action.UNCHANGED);
        assertThat(apply(webhook().clearUrl().clearSecret()).getAction()).isEqualTo(Change.Action.UNCHANGED);
        assertThat(apply(webhook().clearUrl().setSecret("")).getFieldsList()).containsExactly("secret");

        assertThat(secrets.open(stored().sealedUrl)).isEqualTo(URL);
        assertThat(get().getHasSecret()).isFalse();
        assertThat(audited()).hasSize(2);
    }

    @Test
    void changeOfTypeDropsWhatTheNewTypeCannotUse() {
        create(webhook());
        Channel email = update(Channel.newBuilder().setType(Channel.Type.EMAIL).addTo("team@example.com"));

        assertThat(email.getUrlHost()).isEmpty();
        assertThat(email.getHasSecret()).isFalse();
        assertThat(secrets.open(stored().sealedUrl)).isEmpty();
    }

    @Test
    void maskOfAllFieldsKeepsTheSecrets() {
        create(webhook());
        admin().updateChannel(UpdateChannelRequest.newBuilder()
                .setName(name)
                .setChannel(get())
                .setUpdateMask(FieldMask.newBuilder().addPaths("*"))
                .build());

        assertThat(secrets.open(stored().sealedUrl)).isEqualTo(URL);
        assertThat(get().getHasSecret()).isTrue();
    }

    @Test
    void badInputNamesEachFieldAndWritesNothing() {
        Problems problems = new Problems();
        Channel bad = webhook()
                .setUrl("http://169.254.7.7/hush")
                .addTo("a@example.com")
                .build();
        api.transaction(() -> channels.apply(bad, ADMIN, problems.at("channels[0]")));

        assertThat(problems.list()).extracting(Problem::getField).containsExactly("channels[0].url", "channels[0].to");
        assertThat(problems.list().toString()).contains("link-local").doesNotContain("hush");
        assertThat(api.transaction(store::names)).doesNotContain(name);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"team", "a@example.com, b@example.com", "a@example.com\r\nBcc: b@example.com", "a..b@x.org"})
    void recipientMustBeOneBareAddress(String recipient) {
        Channel.Builder email = Channel.newBuilder()
                .setName(name)
                .setType(Channel.Type.EMAIL)
                .addTo("Data.Team+dq@example.com")
                .addTo(recipient);

        assertThat(refused(Status.Code.INVALID_ARGUMENT, () -> create(email)))
                .extracting(Problem::getField)
                .containsExactly("channel.to[1]");
    }

    @Test
    void duplicateNameStaleEtagAndRenameAreRefused() {
        String etag = create(webhook()).getEtag();
        update(Channel.newBuilder().setSecret("another").setEtag(etag));

        refused(Status.Code.ALREADY_EXISTS, () -> create(webhook()));
        refused(
                Status.Code.ABORTED,
                () -> update(Channel.newBuilder().setSecret("third").setEtag(etag)));
        refused(Status.Code.INVALID_ARGUMENT, () -> update(Channel.newBuilder().setName("renamed")));
    }

    @Test
    void channelsAreListedByNameInPages() {
        create(webhook());
        create(webhook().setName(name + "_2"));
        ListChannelsResponse all = admin().listChannels(
                        ListChannelsRequest.newBuilder().setPageSize(1000).build());
        ListChannelsRequest.Builder one = ListChannelsRequest.newBuilder().setPageSize(1);
        String token = admin().listChannels(one.build()).getNextPageToken();

        assertThat(all.getChannelsList()).extracting(Channel::getName).containsSubsequence(name, name + "_2");
        assertThat(admin().listChannels(one.setPageToken(token).build()).getChannelsList())
                .containsExactly(all.getChannels(1));
    }

    @Test
    void channelsWithManyMentionsComeInPagesThatAClientAccepts() {
        Channel.Builder chat = Channel.newBuilder().setType(Channel.Type.WECOM).setUrl(URL);
        for (int owner = 0; owner < 500; owner++) {
            chat.putMentions("组".repeat(250) + owner, "someone");
        }
        List<String> names = new ArrayList<>();
        try {
            for (int index = 0; index < 12; index++) {
                names.add(create(chat.setName(name + "_" + index)).getName());
            }
            ListChannelsResponse page = admin().listChannels(
                            ListChannelsRequest.newBuilder().setPageSize(1000).build());

            assertThat(page.getSerializedSize()).isLessThan(4 << 20);
            assertThat(page.getNextPageToken()).isNotEmpty();
        } finally {
            for (String created : names) {
                admin().deleteChannel(DeleteChannelRequest.newBuilder()
                        .setName(created)
                        .build());
            }
        }
    }

    @Test
    void channelCannotBeDeletedWhileACheckNamesIt() {
        create(webhook());
        DeleteChannelRequest delete =
                DeleteChannelRequest.newBuilder().setName(name).build();
        try (PlantedDataset dataset = new PlantedDataset(api)) {
            long check = dataset.check("has rows", Dimension.ACCURACY, 1);
            String setAlertList = "UPDATE dataset_check SET alert_list = '[\"%s\"]' WHERE id = " + check;
            api.metadata().execute(setAlertList.formatted(name));
            assertThat(refused(Status.Code.FAILED_PRECONDITION, () -> admin().deleteChannel(delete))
                            .toString())
                    .contains("has rows");

            api.metadata().execute(setAlertList.formatted(name + "_other"));
            admin().deleteChannel(delete);
        }
        refused(Status.Code.NOT_FOUND, this::get);
    }

    @Test
    void testReportsWhatBecameOfItsDelivery() throws ExecutionException, InterruptedException {
        Future<TestChannelResponse> reply = startTest();
        api.metadata()
                .execute("UPDATE delivery SET state = 'FAILED', last_error = 'HTTP 404' WHERE destination = '" + name
                        + "'");

        assertThat(reply.get())
                .isEqualTo(TestChannelResponse.newBuilder().setError("HTTP 404").build());
    }

    @Test
    void testThatNoMonitorTakesIsWithdrawn() throws ExecutionException, InterruptedException {
        Future<TestChannelResponse> reply = startTest();
        clock.advance(Duration.ofSeconds(20));

        assertThat(reply.get().getError()).contains("No monitor");
        assertThat(deliveries()).isZero();
    }

    private Future<TestChannelResponse> startTest() {
        create(webhook());
        Future<TestChannelResponse> reply = api.as(User.Role.EDITOR, ChannelServiceGrpc::newFutureStub)
                .testChannel(TestChannelRequest.newBuilder().setName(name).build());
        await().atMost(Duration.ofMinutes(1)).until(() -> deliveries() == 1);
        return reply;
    }

    private int deliveries() {
        return api.metadata()
                .column("SELECT id FROM delivery WHERE destination = '" + name + "'")
                .size();
    }

    private List<String> audited() {
        return api.metadata()
                .column("SELECT CONCAT(action, ' ', detail) FROM audit_event WHERE target = '" + name
                        + "' ORDER BY id");
    }

    private Channel.Builder webhook() {
        return Channel.newBuilder()
                .setName(name)
                .setType(Channel.Type.WEBHOOK)
                .setUrl(URL)
                .setSecret("hush-secret");
    }

    private Change apply(Channel.Builder channel) {
        return api.transaction(() -> channels.apply(channel.build(), ADMIN, new Problems()));
    }

    private ChannelRow stored() {
        return api.transaction(() -> store.find(name)).orElseThrow();
    }

    private Channel create(Channel.Builder channel) {
        return admin().createChannel(
                        CreateChannelRequest.newBuilder().setChannel(channel).build());
    }

    private Channel update(Channel.Builder channel) {
        return admin().updateChannel(UpdateChannelRequest.newBuilder()
                .setName(name)
                .setChannel(channel)
                .build());
    }

    private Channel get() {
        return admin().getChannel(GetChannelRequest.newBuilder().setName(name).build());
    }

    private ChannelServiceBlockingStub admin() {
        return api.admin(ChannelServiceGrpc::newBlockingStub);
    }
}
