package dev.assay.bff.master;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.MethodDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import com.google.protobuf.Parser;
import dev.assay.bff.Settings;
import dev.assay.bff.http.Refusal;
import dev.assay.runtime.settings.Environment;
import dev.assay.runtime.tls.MasterAddress;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientInterceptors;
import io.grpc.ConnectivityState;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor.Marshaller;
import io.grpc.MethodDescriptor.MethodType;
import io.grpc.protobuf.ProtoUtils;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.MetadataUtils;
import io.grpc.stub.StreamObserver;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Calls the master. Messages are dynamic, which needs neither a stub for each service nor reflection. */
@Singleton
public class Master {
    private static final Metadata.Key<String> AUTHORIZATION =
            Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER);
    // Longer than the master waits for a worker, so that its own explanation arrives first.
    private static final Duration DEADLINE = Duration.ofMinutes(11);
    private static final int LARGEST_REPLY = 64 << 20;

    private final ManagedChannel channel;
    private final Rebalancing rebalancing;

    Master(Settings settings) {
        channel = MasterAddress.of(settings.server(), Environment::variable)
                .channel()
                .maxInboundMessageSize(LARGEST_REPLY)
                .maxInboundMetadataSize(1 << 20)
                .build();
        rebalancing = new Rebalancing(channel, settings.rebalanceInterval(), System::nanoTime);
    }

    /** Makes a call with a token, or with none if it is empty. The future fails with a {@link Refusal}. */
    public Future<Message> call(MethodDescriptor method, Message request, String token) {
        Metadata headers = new Metadata();
        if (!token.isEmpty()) {
            headers.put(AUTHORIZATION, "Bearer " + token);
        }
        Channel authorized = ClientInterceptors.intercept(channel, MetadataUtils.newAttachHeadersInterceptor(headers));
        CallOptions options = CallOptions.DEFAULT.withDeadlineAfter(DEADLINE.toSeconds(), TimeUnit.SECONDS);
        Promise<Message> reply = Promise.promise();
        reconnectIfLost();
        rebalancing.moveIfDue();
        ClientCalls.asyncUnaryCall(authorized.newCall(unary(method), options), request, new StreamObserver<>() {
            @Override
            public void onNext(Message message) {
                reply.tryComplete(message);
            }

            @Override
            public void onError(Throwable failure) {
                reply.tryFail(Refusal.fromCall(failure));
            }

            @Override
            public void onCompleted() {}
        });
        return reply.future();
    }

    /** Reads a dynamic reply as its generated class. */
    public static <T> T convert(Message reply, Parser<T> parser) {
        try {
            return parser.parseFrom(reply.toByteString());
        } catch (InvalidProtocolBufferException e) {
            throw new IllegalArgumentException("The reply is of another type", e);
        }
    }

    boolean isConnected() {
        reconnectIfLost();
        return rebalancing.isConnected();
    }

    // Left alone, gRPC waits up to two minutes before it tries a restarted master again.
    private void reconnectIfLost() {
        if (channel.getState(false) == ConnectivityState.TRANSIENT_FAILURE) {
            channel.resetConnectBackoff();
        }
    }

    private static io.grpc.MethodDescriptor<Message, Message> unary(MethodDescriptor method) {
        return io.grpc.MethodDescriptor.newBuilder(
                        marshaller(method.getInputType()), marshaller(method.getOutputType()))
                .setType(MethodType.UNARY)
                .setFullMethodName(method.getService().getFullName() + "/" + method.getName())
                .build();
    }

    private static Marshaller<Message> marshaller(Descriptor type) {
        return ProtoUtils.<Message>marshaller(DynamicMessage.getDefaultInstance(type));
    }

    @PreDestroy
    void close() {
        channel.shutdownNow();
    }
}
