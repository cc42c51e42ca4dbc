package dev.assay.master;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.assay.master.access.Tokens;
import dev.assay.metadata.account.AccountRow;
import dev.assay.metadata.account.AccountStore;
import dev.assay.metadata.account.TokenStore;
import dev.assay.metadata.database.Transactions;
import dev.assay.testkit.TestDatabase;
import dev.assay.testkit.TestServer;
import dev.assay.v1.Problem;
import dev.assay.v1.ProblemReport;
import dev.assay.v1.User;
import io.grpc.Channel;
import io.grpc.ClientInterceptors;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.netty.NettyChannelBuilder;
import io.grpc.protobuf.StatusProto;
import io.grpc.stub.MetadataUtils;
import io.quarkus.vertx.http.HttpServer;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.junit.jupiter.api.function.Executable;

/** The master under test, as its clients reach it: {@code api.admin(CheckServiceGrpc::newBlockingStub)}. */
@Singleton
public class Api {
    public static final String ADMIN_PASSWORD = "the first password";
    public static final String ADMIN_TOKEN = "admin-token-of-the-tests";
    public static final String WORKER_TOKEN = "worker-token-of-the-tests";

    private final Map<User.Role, String> roleTokens = new ConcurrentHashMap<>();
    private final ManagedChannel channel;
    private final TestDatabase metadata;
    private final Transactions transactions;
    private final AccountStore accounts;
    private final TokenStore tokens;

    Api(
            HttpServer server,
            @ConfigProperty(name = "test.metadata-database") String database,
            Transactions transactions,
            AccountStore accounts,
            TokenStore tokens) {
        this.channel = NettyChannelBuilder.forAddress("127.0.0.1", server.getPort())
                .usePlaintext()
                .build();
        this.metadata = new TestDatabase(TestServer.MYSQL, database);
        this.transactions = transactions;
        this.accounts = accounts;
        this.tokens = tokens;
    }

    /** A name that no other test uses, since all share one database. */
    public static String unique(String prefix) {
        return prefix + "_" + UUID.randomUUID().toString().substring(0, 8);
    }

    public static List<Problem> problemsOf(StatusRuntimeException refusal) {
        com.google.rpc.Status status = requireNonNull(StatusProto.fromThrowable(refusal));
        try {
            return status.getDetailsCount() == 0
                    ? List.of()
                    : status.getDetails(0).unpack(ProblemReport.class).getProblemsList();
        } catch (InvalidProtocolBufferException e) {
            throw new AssertionError("The status carries no ProblemReport", e);
        }
    }

    /** Asserts that {@code call} ends with {@code code}, and returns its problems. */
    public static List<Problem> refused(Status.Code code, Executable call) {
        StatusRuntimeException refusal = assertThrows(StatusRuntimeException.class, call);
        assertEquals(code, refusal.getStatus().getCode(), refusal.getMessage());
        return problemsOf(refusal);
    }

    public <S> S admin(Function<Channel, S> stub) {
        return withToken(ADMIN_TOKEN, stub);
    }

    /** As a user of that role, whom all tests share. */
    public <S> S as(User.Role role, Function<Channel, S> stub) {
        return withToken(tokenOf(role), stub);
    }

    public <S> S worker(Function<Channel, S> stub) {
        return withToken(WORKER_TOKEN, stub);
    }

    public <S> S anonymous(Function<Channel, S> stub) {
        return stub.apply(channel);
    }

    public <S> S withToken(String token, Function<Channel, S> stub) {
        Metadata headers = new Metadata();
        headers.put(Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER), "Bearer " + token);
        return stub.apply(ClientInterceptors.intercept(channel, MetadataUtils.newAttachHeadersInterceptor(headers)));
    }

    public String tokenOf(User.Role role) {
        return role == User.Role.ADMIN ? ADMIN_TOKEN : roleTokens.computeIfAbsent(role, this::addUserWithToken);
    }

    /** The metadata database, for plain SQL. Do not close it. */
    public TestDatabase metadata() {
        return metadata;
    }

    /** Runs a store's statements in a transaction, and waits. */
    public <T> T transaction(Supplier<Uni<T>> work) {
        return transactions.run(work).await().atMost(Duration.ofMinutes(1));
    }

    @PreDestroy
    void close() {
        channel.shutdownNow();
    }

    private String addUserWithToken(User.Role role) {
        String secret = Tokens.newSecret();
        transaction(() -> accounts.add(AccountRow.of(unique(role.name()), role, "", Instant.EPOCH))
                .chain(account -> tokens.add(Tokens.row(account.id, "tests", secret, Instant.EPOCH))));
        return secret;
    }
}
