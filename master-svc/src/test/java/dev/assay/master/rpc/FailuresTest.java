package dev.assay.master.rpc;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.assay.master.Api;
import dev.assay.master.PlantedDataset;
import dev.assay.metadata.database.Sql;
import dev.assay.v1.Dimension;
import dev.assay.v1.GetResultRequest;
import dev.assay.v1.Problem;
import dev.assay.v1.Result;
import dev.assay.v1.ResultServiceGrpc;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.quarkus.test.junit.QuarkusTest;
import io.smallrye.mutiny.CompositeException;
import io.smallrye.mutiny.TimeoutException;
import io.vertx.core.Vertx;
import io.vertx.mysqlclient.MySQLConnectOptions;
import io.vertx.mysqlclient.MySQLConnection;
import io.vertx.sqlclient.ClosedConnectionException;
import jakarta.inject.Inject;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.junit.jupiter.api.Test;

@QuarkusTest
class FailuresTest {
    @Inject
    Api api;

    @Inject
    Vertx vertx;

    @Test
    void unexpectedFailureReachesTheClientWithoutItsText() {
        try (PlantedDataset dataset = new PlantedDataset(api)) {
            long id = dataset.result(dataset.check("c", Dimension.ACCURACY, 1), "2026-03-01", Result.State.FAIL);
            dataset.insert("result_detail SET result_id = ?, detail = 'damaged'", id);

            StatusRuntimeException failure = assertThrows(
                    StatusRuntimeException.class,
                    () -> api.admin(ResultServiceGrpc::newBlockingStub)
                            .getResult(GetResultRequest.newBuilder().setId(id).build()));

            assertEquals("INTERNAL: the master failed; its log has the cause", failure.getMessage());
        }
    }

    @Test
    void transactionThatRunsOutOfTimeIsADeadline() {
        assertEquals(
                Status.Code.DEADLINE_EXCEEDED,
                Failures.answer(new TimeoutException()).getStatus().getCode());
    }

    @Test
    void duplicateKeyIsAConflict() {
        StatusRuntimeException answer = answerTo("INSERT INTO account SELECT * FROM account");

        assertEquals(Status.Code.ABORTED, answer.getStatus().getCode());
        assertEquals(Problem.Reason.CONFLICT, Api.problemsOf(answer).get(0).getReason());
    }

    @Test
    void rollbackThatFindsTheConnectionClosedIsWorthARetry() {
        Throwable both = new CompositeException(new IllegalStateException(), ClosedConnectionException.INSTANCE);

        assertEquals(Status.Code.UNAVAILABLE, Failures.answer(both).getStatus().getCode());
    }

    @Test
    void databaseThatHangsUpIsWorthARetry() throws IOException {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            CompletableFuture<MySQLConnection> connecting = MySQLConnection.connect(
                            vertx,
                            new MySQLConnectOptions().setHost("127.0.0.1").setPort(server.getLocalPort()))
                    .toCompletionStage()
                    .toCompletableFuture();
            server.accept().close();

            assertEquals(
                    Status.Code.UNAVAILABLE,
                    Failures.answer(assertThrows(CompletionException.class, connecting::join))
                            .getStatus()
                            .getCode());
        }
    }

    private StatusRuntimeException answerTo(String statement) {
        return Failures.answer(
                assertThrows(RuntimeException.class, () -> api.transaction(() -> Sql.execute(statement))));
    }
}
