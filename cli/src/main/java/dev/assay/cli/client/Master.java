package dev.assay.cli.client;

import static java.util.concurrent.TimeUnit.MINUTES;

import dev.assay.cli.CommandFailure;
import dev.assay.runtime.tls.MasterAddress;
import io.grpc.Channel;
import io.grpc.ClientInterceptors;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.AbstractStub;
import io.grpc.stub.MetadataUtils;
import java.util.Map;
import java.util.function.Function;

/** An authenticated connection to a master. */
public final class Master implements AutoCloseable {
    /** For the help of each command that connects. */
    public static final String HELP = "ASSAY_SERVER and ASSAY_TOKEN name the master and the account.";

    private static final String DEFAULT_SERVER = "127.0.0.1:8081";

    private static final int LARGEST_REPLY = 64 << 20;
    /** An apply may wait for scans of several sources. */
    private static final long DEADLINE_MINUTES = 10;

    private final String server;
    private final ManagedChannel connection;
    private final Channel authenticated;

    private Master(String server, ManagedChannel connection, Metadata headers) {
        this.server = server;
        this.connection = connection;
        this.authenticated =
                ClientInterceptors.intercept(connection, MetadataUtils.newAttachHeadersInterceptor(headers));
    }

    /** Connects as {@code ASSAY_SERVER} and {@code ASSAY_TOKEN} say. */
    public static Master connect(Map<String, String> environment) {

        String token = environment.getOrDefault("ASSAY_TOKEN", "").strip();
        if (token.isEmpty()) {
            throw new CommandFailure("ASSAY_TOKEN is not set. 'assay up' writes a token to admin.token in its --dir");
        }
        return connect(server(environment), token, environment);
    }

    public static String server(Map<String, String> environment) {
        String server = environment.getOrDefault("ASSAY_SERVER", "").strip();
        return server.isEmpty() ? DEFAULT_SERVER : server;
    }

    public static Master connect(String server, String token) {
        return connect(server, token, Map.of());
    }

    /** {@code environment} holds the TLS settings. */
    public static Master connect(String server, String token, Map<String, String> environment) {
        MasterAddress address;
        try {
            address = MasterAddress.of(
                    server, name -> environment.getOrDefault(name, "").strip());
        } catch (IllegalArgumentException e) {
            throw new CommandFailure(String.valueOf(e.getMessage()), e);
        }
        if (!token.matches("\\p{Graph}+")) {
            throw new CommandFailure("ASSAY_TOKEN has a space, or a character that no token has");
        }
        Metadata headers = new Metadata();
        headers.put(Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER), "Bearer " + token);
        ManagedChannel connection = address.channel()
                .disableServiceConfigLookUp()
                .maxInboundMessageSize(LARGEST_REPLY)
                // A refusal lists its problems in the trailers.
                .maxInboundMetadataSize(1 << 20)
                .build();
        return new Master(server, connection, headers);
    }

    /**
     * Makes one call.
     *
     * @throws CommandFailure in words for the user, with the call's failure as its cause
     */
    public <S extends AbstractStub<S>, R> R call(Function<Channel, S> stub, Function<S, R> method) {
        try {
            return method.apply(stub.apply(authenticated).withDeadlineAfter(DEADLINE_MINUTES, MINUTES));
        } catch (StatusRuntimeException e) {
            throw new CommandFailure(Refusals.explain(e, server), e);
        }
    }

    @Override
    public void close() {
        connection.shutdownNow();
    }
}
