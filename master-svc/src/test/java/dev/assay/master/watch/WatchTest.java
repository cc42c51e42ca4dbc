package dev.assay.master.watch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.assay.master.Api;
import dev.assay.master.PlantedDataset;
import dev.assay.metadata.retention.OldRecords;
import dev.assay.v1.AccountServiceGrpc;
import dev.assay.v1.ApiToken;
import dev.assay.v1.CreateApiTokenRequest;
import dev.assay.v1.Dimension;
import dev.assay.v1.Result;
import dev.assay.v1.ResultServiceGrpc;
import dev.assay.v1.User;
import dev.assay.v1.WatchResultsRequest;
import dev.assay.v1.WatchResultsResponse;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.netty.NettyChannelBuilder;
import io.grpc.stub.MetadataUtils;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.vertx.http.HttpServer;
import jakarta.inject.Inject;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class WatchTest {
    private static final String COLUMNS = """
            task_id, run_id, dataset_id, check_id, execution_date, segment, is_current, weight, dimension, owner,
            check_attribute, alert_list, unit, state, reason, alert_tag, awaits_monitor, created_at""";

    @Inject
    Api api;

    @Inject
    Horizon horizon;

    @Inject
    OldRecords oldRecords;

    @Inject
    HttpServer server;

    private final List<Watcher> watchers = new ArrayList<>();
    private PlantedDataset orders;
    private PlantedDataset refunds;
    private long orderCheck;
    private long refundCheck;

    @BeforeEach
    void plant() {
        orders = new PlantedDataset(api);
        refunds = new PlantedDataset(api);
        orderCheck = orders.check("rows", Dimension.ACCURACY, 1);
        refundCheck = refunds.check("rows", Dimension.ACCURACY, 1);
    }

    @AfterEach
    void clear() {
        watchers.forEach(Watcher::close);
        orders.close();
        refunds.close();
    }

    @Test
    void aLowerIdThatCommitsLaterIsNotLost() throws SQLException {
        long model = orderResult();
        Watcher watcher = started(WatchResultsRequest.newBuilder());
        try (Connection slow = api.metadata().connect()) {
            long lower = checkpointWithoutCommit(slow, model);
            long higher = refundResult();

            // Long enough for the hole to be probed, and for "id > cursor" to send the higher one.
            await().during(Duration.ofMillis(800)).until(() -> settledId() < lower);
            slow.commit();

            assertThat(watcher.nextIds(2)).containsExactly(lower, higher);
        }
    }

    @Test
    void anIdThatIsRolledBackHoldsNothingUp() throws SQLException {
        long model = orderResult();
        Watcher watcher = started(WatchResultsRequest.newBuilder());
        try (Connection slow = api.metadata().connect()) {
            checkpointWithoutCommit(slow, model);
            long higher = refundResult();
            slow.rollback();

            assertThat(watcher.nextIds(1)).containsExactly(higher);
        }
    }

    @Test
    void aWatchResumesAfterAnyMessageAndKeepsToItsDataset() {
        List<Long> ids = new ArrayList<>(List.of(orderResult(), orderResult()));
        refundResult();
        Watcher first = started(ofOrders().setFromBeginning(true));
        String beforeAll = first.cursor();
        assertThat(first.nextIds(1)).isEqualTo(ids.subList(0, 1));
        String quiet = started(ofOrders()).cursor();
        ids.add(orderResult());

        assertThat(started(ofOrders().setCursor(beforeAll)).nextIds(3)).isEqualTo(ids);
        assertThat(started(ofOrders().setCursor(first.cursor()).setFromBeginning(true))
                        .nextIds(2))
                .isEqualTo(ids.subList(1, 3));
        assertThat(started(ofOrders().setCursor(quiet)).nextIds(1)).isEqualTo(ids.subList(2, 3));
    }

    @Test
    void aCursorThatCannotServeIsRefusedWithTheCause() {
        String text = started(ofOrders()).cursor();
        Cursor cursor = Cursor.read(text);
        String damaged = text.substring(0, 30) + (text.charAt(30) == 'A' ? 'B' : 'A') + text.substring(31);
        String foreign = new Cursor(cursor.feedId() + 1, orders.id(), 0, 0).text();

        assertEnds(ofOrders().setCursor("17"), Status.Code.INVALID_ARGUMENT, "not one that");
        assertEnds(ofOrders().setCursor(damaged), Status.Code.INVALID_ARGUMENT, "not one that");
        assertEnds(ofOrders().setCursor(foreign), Status.Code.INVALID_ARGUMENT, "another installation");
        assertEnds(WatchResultsRequest.newBuilder().setCursor(text), Status.Code.INVALID_ARGUMENT, "dataset_name");
        assertEnds(ofOrders().setCursor(cursor.after(Long.MAX_VALUE).text()), Status.Code.OUT_OF_RANGE, "restored");
        assertEnds(ofOrders().setDatasetName("no.such.table"), Status.Code.NOT_FOUND, "no.such.table");
    }

    @Test
    void retentionEndsOnlyTheCursorsThatItHasOvertaken() {
        Watcher watcher = started(ofOrders());
        String before = watcher.cursor();
        long kept = orderResult();
        long removed = orderResult();
        watcher.nextIds(2);
        long run = (long) api.metadata().number("SELECT run_id FROM result WHERE id = " + removed);
        assertThat(api.transaction(() -> oldRecords.deleteResults(List.of(run), Instant.parse("2200-01-01T00:00:00Z"))))
                .isOne();
        long later = orderResult();

        assertEnds(ofOrders().setCursor(before), Status.Code.OUT_OF_RANGE, "retention");
        assertThat(started(ofOrders().setCursor(watcher.cursor())).nextIds(1)).containsExactly(later);
        Watcher afresh = started(ofOrders().setFromBeginning(true));
        assertThat(afresh.nextIds(1)).containsExactly(kept);
        assertThat(started(ofOrders().setCursor(afresh.cursor())).nextIds(1)).containsExactly(later);
    }

    @Test
    void aReaderThatStallsIsSentNoMoreAndLosesItsRevokedToken() {
        orderResult();
        api.metadata().execute("UPDATE result SET reason = REPEAT('x', 4000) WHERE check_id = " + orderCheck);
        for (int doubling = 0; doubling < 12; doubling++) {
            api.metadata()
                    .execute("INSERT INTO result (%s) SELECT %1$s FROM result WHERE check_id = %d"
                            .formatted(COLUMNS, orderCheck));
        }
        ApiToken token = api.admin(AccountServiceGrpc::newBlockingStub)
                .createApiToken(CreateApiTokenRequest.newBuilder()
                        .setApiToken(ApiToken.newBuilder().setName(Api.unique("watch")))
                        .build());
        ManagedChannel channel = connection().flowControlWindow(65_535).build();
        try {
            Watcher stalled =
                    Watcher.open(stub(channel, token.getSecret()), ofOrders().setFromBeginning(true));
            stalled.nextIds(1);
            // By the time another has read all 16 MB, a master without flow control would have sent this one as much.
            long read = Stream.generate(blockingWatch()::next)
                    .filter(WatchResultsResponse::hasResult)
                    .limit(4096)
                    .count();
            api.metadata().execute("DELETE FROM account_token WHERE id = " + token.getId());

            assertThat(stalled.end().getCode()).isEqualTo(Status.Code.UNAUTHENTICATED);
            assertThat(stalled.unreadCount()).isLessThan(read / 4);
        } finally {
            channel.shutdownNow();
        }
    }

    @Test
    void aUsersWatchesAreLimitedAndADroppedConnectionFreesThem() {
        EventLoopGroup sockets = new NioEventLoopGroup(1);
        ManagedChannel channel = connection()
                .eventLoopGroup(sockets)
                .channelType(NioSocketChannel.class)
                .build();
        ResultServiceGrpc.ResultServiceStub stub = stub(channel, api.tokenOf(User.Role.VIEWER));
        try {
            Stream.generate(() -> Watcher.open(stub, ofOrders()))
                    .limit(50)
                    .toList()
                    .forEach(Watcher::next);

            Status refusal = Watcher.open(stub, ofOrders()).end();
            assertThat(refusal.getCode()).isEqualTo(Status.Code.RESOURCE_EXHAUSTED);
            assertThat(refusal.getDescription()).contains("50 watches");
            assertThat(started(ofOrders()).cursor()).isNotEmpty();
        } finally {
            // This closes the socket and cancels no call, as when a client is killed.
            assertThat(sockets.shutdownGracefully(0, 5, TimeUnit.SECONDS)
                            .awaitUninterruptibly()
                            .isSuccess())
                    .isTrue();
        }

        await().atMost(Duration.ofSeconds(30))
                .ignoreException(StatusRuntimeException.class)
                .until(() -> api.as(User.Role.VIEWER, ResultServiceGrpc::newBlockingStub)
                        .withDeadlineAfter(10, TimeUnit.SECONDS)
                        .watchResults(ofOrders().build())
                        .hasNext());
    }

    private long checkpointWithoutCommit(Connection connection, long model) throws SQLException {
        connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
        connection.setAutoCommit(false);
        try (Statement statement = connection.createStatement()) {
            statement.execute("SELECT id FROM dataset WHERE id = " + orders.id() + " FOR UPDATE");
            statement.execute(
                    "INSERT INTO result (%s) SELECT %1$s FROM result WHERE id = %d".formatted(COLUMNS, model));
            try (ResultSet id = statement.executeQuery("SELECT LAST_INSERT_ID()")) {
                assertThat(id.next()).isTrue();
                return id.getLong(1);
            }
        }
    }

    private Iterator<WatchResultsResponse> blockingWatch() {
        return api.admin(ResultServiceGrpc::newBlockingStub)
                .withDeadlineAfter(1, TimeUnit.MINUTES)
                .watchResults(ofOrders().setFromBeginning(true).build());
    }

    private NettyChannelBuilder connection() {
        return NettyChannelBuilder.forAddress("127.0.0.1", server.getPort()).usePlaintext();
    }

    private static ResultServiceGrpc.ResultServiceStub stub(ManagedChannel channel, String token) {
        Metadata headers = new Metadata();
        headers.put(Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER), "Bearer " + token);
        return ResultServiceGrpc.newStub(channel).withInterceptors(MetadataUtils.newAttachHeadersInterceptor(headers));
    }

    private long settledId() {
        return horizon.settledId().await().atMost(Duration.ofMinutes(1));
    }

    private long orderResult() {
        return orders.result(orderCheck, "2026-03-01", Result.State.PASS);
    }

    private long refundResult() {
        return refunds.result(refundCheck, "2026-03-01", Result.State.PASS);
    }

    private WatchResultsRequest.Builder ofOrders() {
        return WatchResultsRequest.newBuilder().setDatasetName(orders.name());
    }

    private Watcher started(WatchResultsRequest.Builder request) {
        Watcher watcher = Watcher.open(api.admin(ResultServiceGrpc::newStub), request);
        watchers.add(watcher);
        assertThat(watcher.next().hasResult()).isFalse();
        return watcher;
    }

    private void assertEnds(WatchResultsRequest.Builder request, Status.Code code, String cause) {
        Status end =
                Watcher.open(api.admin(ResultServiceGrpc::newStub), request).end();
        assertThat(end.getCode()).as("%s", end).isEqualTo(code);
        assertThat(end.getDescription()).contains(cause);
    }
}
