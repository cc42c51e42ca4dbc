package dev.assay.master.access;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import com.google.protobuf.Descriptors;
import com.google.protobuf.Empty;
import dev.assay.master.Api;
import dev.assay.v1.Access;
import dev.assay.v1.AccessProto;
import dev.assay.v1.AccountServiceGrpc;
import dev.assay.v1.ApiToken;
import dev.assay.v1.CreateApiTokenRequest;
import dev.assay.v1.DeleteApiTokenRequest;
import dev.assay.v1.GetCurrentUserRequest;
import dev.assay.v1.MutinyAccountServiceGrpc;
import dev.assay.v1.User;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.grpc.protobuf.ProtoMethodDescriptorSupplier;
import io.grpc.protobuf.ProtoUtils;
import io.quarkus.grpc.runtime.GrpcServerRecorder;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Calls every RPC that the master serves with every kind of credential. */
@QuarkusTest
class AccessInterceptorTest {
    private static final Status.Code UNAUTHENTICATED = Status.Code.UNAUTHENTICATED;
    private static final Status.Code DENIED = Status.Code.PERMISSION_DENIED;
    private static final Status.Code ADMITTED = Status.Code.OK;

    /** In the order: viewer, editor, admin, worker. */
    private static final Map<Access, List<Status.Code>> EXPECTED = Map.of(
            Access.ACCESS_PUBLIC, List.of(ADMITTED, ADMITTED, ADMITTED, ADMITTED),
            Access.ACCESS_VIEWER, List.of(ADMITTED, ADMITTED, ADMITTED, DENIED),
            Access.ACCESS_EDITOR, List.of(DENIED, ADMITTED, ADMITTED, DENIED),
            Access.ACCESS_ADMIN, List.of(DENIED, DENIED, ADMITTED, DENIED),
            Access.ACCESS_WORKER, List.of(DENIED, DENIED, DENIED, ADMITTED));

    @Inject
    Api api;

    @Test
    void everyRpcAdmitsExactlyThoseThatItsRuleNames() {
        String revoked = revokedToken();
        assertFalse(served().isEmpty());
        for (Descriptors.MethodDescriptor rpc : served()) {
            Access rule = rpc.getOptions().getExtension(AccessProto.access);
            String name = rpc.getService().getFullName() + "/" + rpc.getName();
            Status.Code stranger = rule == Access.ACCESS_PUBLIC ? ADMITTED : UNAUTHENTICATED;

            assertEquals(EXPECTED.get(rule), outcomesOfKnownCallers(name), name);
            assertEquals(stranger, outcomeOn(api.anonymous(channel -> channel), name), name);
            assertEquals(stranger, outcome(revoked, name), name);
        }
    }

    @Test
    void onlySignInIsPublicAndViewersChangeOnlyTheirOwnAccount() {
        for (Descriptors.MethodDescriptor rpc : served()) {
            Access rule = rpc.getOptions().getExtension(AccessProto.access);
            assertEquals(
                    Set.of("SignIn", "SignInWithIdToken").contains(rpc.getName()),
                    rule == Access.ACCESS_PUBLIC,
                    rpc.getFullName());
            if (rpc.getName().matches("(Create|Update|Delete|Batch|Apply|Import|Cancel|Retry|Trigger|Try|Test).*")
                    && !rpc.getName().endsWith("ApiToken")) {
                assertNotEquals(Access.ACCESS_VIEWER, rule, rpc.getFullName());
            }
        }
    }

    @Test
    void reflectionNeedsAUsersToken() {
        for (String version : List.of("v1", "v1alpha")) {
            String name = "grpc.reflection." + version + ".ServerReflection/ServerReflectionInfo";

            assertEquals(UNAUTHENTICATED, outcomeOn(api.anonymous(channel -> channel), name));
            assertEquals(EXPECTED.get(Access.ACCESS_VIEWER), outcomesOfKnownCallers(name));
        }
    }

    @Test
    void healthIsOpen() {
        assertEquals(ADMITTED, outcomeOn(api.anonymous(channel -> channel), "grpc.health.v1.Health/Check"));
    }

    @Test
    void rpcWithoutARuleAdmitsNobody() {
        Access rule = AccessRules.of(method("assay.v1.Forgotten/Get"));

        assertFalse(AccessRules.admits(rule, User.Role.ADMIN));
        assertNotEquals(Access.ACCESS_WORKER, rule);
    }

    @Test
    void almostRightTokensAreRefused() {
        for (String token : List.of(
                "", Api.WORKER_TOKEN + "x", Api.ADMIN_TOKEN.toUpperCase(Locale.ROOT), Tokens.hash(Api.ADMIN_TOKEN))) {
            assertEquals(UNAUTHENTICATED, outcome(token, "assay.v1.AccountService/GetCurrentUser"), token);
        }
    }

    @Test
    void callsThatOverlapKeepTheirOwnCallers() {
        List<User.Role> roles = IntStream.range(0, 60)
                .mapToObj(index -> User.Role.forNumber(1 + index % 3))
                .toList();
        List<CompletableFuture<User>> replies = roles.stream()
                .map(role -> api.as(role, MutinyAccountServiceGrpc::newMutinyStub)
                        .getCurrentUser(GetCurrentUserRequest.getDefaultInstance())
                        .subscribeAsCompletionStage())
                .toList();

        assertEquals(
                roles, replies.stream().map(reply -> reply.join().getRole()).toList());
    }

    static List<Descriptors.MethodDescriptor> served() {
        return GrpcServerRecorder.getServices().stream()
                .flatMap(service -> service.definition.getServiceDescriptor().getMethods().stream())
                .filter(method -> method.getFullMethodName().startsWith("assay."))
                .map(method -> ((ProtoMethodDescriptorSupplier) requireNonNull(method.getSchemaDescriptor()))
                        .getMethodDescriptor())
                .toList();
    }

    private String revokedToken() {
        AccountServiceGrpc.AccountServiceBlockingStub admin = api.admin(AccountServiceGrpc::newBlockingStub);
        ApiToken token = admin.createApiToken(CreateApiTokenRequest.newBuilder()
                .setApiToken(ApiToken.newBuilder().setName("revoked"))
                .build());
        admin.deleteApiToken(
                DeleteApiTokenRequest.newBuilder().setId(token.getId()).build());
        return token.getSecret();
    }

    private List<Status.Code> outcomesOfKnownCallers(String name) {
        return Stream.of(
                        api.tokenOf(User.Role.VIEWER), api.tokenOf(User.Role.EDITOR), Api.ADMIN_TOKEN, Api.WORKER_TOKEN)
                .map(token -> outcome(token, name))
                .toList();
    }

    private Status.Code outcome(String token, String name) {
        return outcomeOn(api.withToken(token, channel -> channel), name);
    }

    /** Sends one empty message, which is valid for any RPC. Whoever is admitted must get a deliberate answer. */
    private static Status.Code outcomeOn(Channel channel, String name) {
        CompletableFuture<Status> end = new CompletableFuture<>();
        ClientCall<Empty, Empty> call =
                channel.newCall(method(name), CallOptions.DEFAULT.withDeadlineAfter(30, TimeUnit.SECONDS));
        call.start(
                new ClientCall.Listener<>() {
                    // A watch would never end.
                    @Override
                    public void onMessage(Empty reply) {
                        call.cancel("admitted", null);
                    }

                    @Override
                    public void onClose(Status status, Metadata trailers) {
                        end.complete(status);
                    }
                },
                new Metadata());
        call.request(Integer.MAX_VALUE);
        call.sendMessage(Empty.getDefaultInstance());
        call.halfClose();
        Status.Code code = end.join().getCode();
        assertFalse(
                Set.of(
                                Status.Code.INTERNAL,
                                Status.Code.UNKNOWN,
                                Status.Code.UNIMPLEMENTED,
                                Status.Code.DEADLINE_EXCEEDED)
                        .contains(code),
                name + " ended with " + end.join());
        return code == UNAUTHENTICATED || code == DENIED ? code : ADMITTED;
    }

    private static MethodDescriptor<Empty, Empty> method(String name) {
        MethodDescriptor.Marshaller<Empty> anyMessage = ProtoUtils.marshaller(Empty.getDefaultInstance());
        return MethodDescriptor.newBuilder(anyMessage, anyMessage)
                .setFullMethodName(name)
                .setType(MethodDescriptor.MethodType.BIDI_STREAMING)
                .build();
    }
}
