package dev.assay.bff;

import com.google.protobuf.Any;
import com.google.protobuf.Empty;
import com.google.protobuf.Timestamp;
import dev.assay.v1.AccountServiceGrpc.AccountServiceImplBase;
import dev.assay.v1.Dataset;
import dev.assay.v1.DatasetServiceGrpc.DatasetServiceImplBase;
import dev.assay.v1.GetCurrentUserRequest;
import dev.assay.v1.GetDatasetRequest;
import dev.assay.v1.GetResultRequest;
import dev.assay.v1.ListResultsRequest;
import dev.assay.v1.ListResultsResponse;
import dev.assay.v1.Problem;
import dev.assay.v1.ProblemReport;
import dev.assay.v1.Result;
import dev.assay.v1.ResultServiceGrpc.ResultServiceImplBase;
import dev.assay.v1.Sample;
import dev.assay.v1.SampleCell;
import dev.assay.v1.SampleRow;
import dev.assay.v1.SignInRequest;
import dev.assay.v1.SignInResponse;
import dev.assay.v1.SignOutRequest;
import dev.assay.v1.UpdateDatasetRequest;
import dev.assay.v1.User;
import io.grpc.Metadata;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.Status;
import io.grpc.netty.NettyServerBuilder;
import io.grpc.protobuf.StatusProto;
import io.grpc.stub.StreamObserver;
import io.quarkus.test.common.QuarkusTestResourceLifecycleManager;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.Map;

/** A gRPC server whose replies show what it was asked. The browser test covers the real master. */
public class ScriptedMaster implements QuarkusTestResourceLifecycleManager {
    static final String TOKEN = "session-token";
    private static final User ADA =
            User.newBuilder().setName("analyst").setRole(User.Role.EDITOR).build();

    private Server server;

    @Override
    public Map<String, String> start() {
        try {
            server = NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
                    .addService(new Accounts())
                    .addService(new Datasets())
                    .addService(new Results())
                    .intercept(new RequireToken())
                    .build()
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Map.of("assay.server", "127.0.0.1:" + server.getPort(), "assay.public-url", "https://assay.example");
    }

    @Override
    public void stop() {
        server.shutdownNow();
    }

    private static <T> void reply(StreamObserver<T> observer, T reply) {
        observer.onNext(reply);
        observer.onCompleted();
    }

    private static class RequireToken implements ServerInterceptor {
        @Override
        public <Q, R> ServerCall.Listener<Q> interceptCall(
                ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
            String sent = headers.get(Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER));
            if (("Bearer " + TOKEN).equals(sent)
                    || "SignIn".equals(call.getMethodDescriptor().getBareMethodName())) {
                return next.startCall(call, headers);
            }
            call.close(Status.UNAUTHENTICATED.withDescription("Unknown token"), new Metadata());
            return new ServerCall.Listener<>() {};
        }
    }

    private static class Accounts extends AccountServiceImplBase {
        @Override
        public void signIn(SignInRequest request, StreamObserver<SignInResponse> observer) {
            if (!request.getPassword().equals("right")) {
                observer.onError(Status.UNAUTHENTICATED.asException());
                return;
            }
            Timestamp.Builder expiry =
                    Timestamp.newBuilder().setSeconds(Instant.now().getEpochSecond() + 3600);
            reply(
                    observer,
                    SignInResponse.newBuilder()
                            .setToken(TOKEN)
                            .setUser(ADA)
                            .setExpireTime(expiry)
                            .build());
        }

        @Override
        public void getCurrentUser(GetCurrentUserRequest request, StreamObserver<User> observer) {
            reply(observer, ADA);
        }

        @Override
        public void signOut(SignOutRequest request, StreamObserver<Empty> observer) {
            reply(observer, Empty.getDefaultInstance());
        }
    }

    private static class Datasets extends DatasetServiceImplBase {
        @Override
        public void getDataset(GetDatasetRequest request, StreamObserver<Dataset> observer) {
            if (request.getDatasetName().equals("gone")) {
                observer.onError(Status.NOT_FOUND.asException());
                return;
            }
            reply(
                    observer,
                    Dataset.newBuilder()
                            .setDatasetName(request.getDatasetName())
                            .build());
        }

        @Override
        public void updateDataset(UpdateDatasetRequest request, StreamObserver<Dataset> observer) {
            if (request.getDataset().getEtag().equals("stale")) {
                Problem problem = Problem.newBuilder()
                        .setField("dataset.etag")
                        .setReason(Problem.Reason.CONFLICT)
                        .putArguments("name", "订单")
                        .build();
                observer.onError(StatusProto.toStatusException(com.google.rpc.Status.newBuilder()
                        .setCode(Status.Code.ABORTED.value())
                        .setMessage("Someone changed it")
                        .addDetails(Any.pack(
                                ProblemReport.newBuilder().addProblems(problem).build()))
                        .build()));
                return;
            }
            reply(
                    observer,
                    request.getDataset().toBuilder()
                            .setDatasetName(request.getDatasetName())
                            .addAllMaskedColumns(request.getUpdateMask().getPathsList())
                            .build());
        }
    }

    private static class Results extends ResultServiceImplBase {
        @Override
        public void listResults(ListResultsRequest request, StreamObserver<ListResultsResponse> observer) {
            ListResultsResponse.Builder page = ListResultsResponse.newBuilder();
            request.getStatesList()
                    .forEach(state -> page.addResultsBuilder().setState(state).setCheckId(request.getCheckId()));
            reply(observer, page.build());
        }

        @Override
        public void getResult(GetResultRequest request, StreamObserver<Result> observer) {
            Result.Builder result = Result.newBuilder().setId(request.getId());
            if (request.getId() == 7) {
                SampleRow.Builder row = SampleRow.newBuilder()
                        .addCells(SampleCell.newBuilder().setText("=1+1"))
                        .addCells(SampleCell.getDefaultInstance());
                result.getDetailBuilder()
                        .setSample(Sample.newBuilder()
                                .addColumns("邮箱")
                                .addColumns("note")
                                .addRows(row));
            }
            reply(observer, result.build());
        }
    }
}
