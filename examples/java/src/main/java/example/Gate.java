package example;

import com.google.protobuf.Duration;
import dev.assay.v1.Result;
import dev.assay.v1.RunGateRequest;
import dev.assay.v1.RunGateResponse;
import dev.assay.v1.RunGateResponse.Verdict;
import dev.assay.v1.RunServiceGrpc;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.MetadataUtils;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;

/** Waits at the quality gate, and exits with 0 only if the data may be published. */
public final class Gate {
    private static final Set<Status.Code> TRANSIENT =
            Set.of(Status.Code.UNAVAILABLE, Status.Code.CANCELLED, Status.Code.RESOURCE_EXHAUSTED);

    private Gate() {}

    public static void main(String[] arguments) throws InterruptedException {
        if (arguments.length == 0) {
            System.err.println("usage: Gate DATASET [DATE]");
            System.exit(2);
        }
        Map<String, String> environment = System.getenv();
        Metadata headers = new Metadata();
        headers.put(
                Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER),
                "Bearer " + environment.getOrDefault("ASSAY_TOKEN", "").strip());
        // For a master with TLS, use TlsChannelCredentials.
        ManagedChannel channel = Grpc.newChannelBuilder(
                        environment.getOrDefault("ASSAY_SERVER", "127.0.0.1:8081"), InsecureChannelCredentials.create())
                .intercept(MetadataUtils.newAttachHeadersInterceptor(headers))
                .build();

        RunGateResponse reply = await(
                RunServiceGrpc.newBlockingStub(channel).withDeadlineAfter(11, TimeUnit.MINUTES),
                RunGateRequest.newBuilder()
                        .setDatasetName(arguments[0])
                        .setDate(arguments.length > 1 ? arguments[1] : "")
                        .setRequestId(UUID.randomUUID().toString())
                        .setTimeout(Duration.newBuilder().setSeconds(600))
                        .build());
        channel.shutdownNow();

        for (Result result : reply.getResultsList()) {
            System.out.println(result.getState() + "\t" + result.getCheckName());
        }
        System.out.println(reply.getVerdict() + ": " + reply.getReason());
        System.exit(Set.of(Verdict.PASS, Verdict.WARN).contains(reply.getVerdict()) ? 0 : 1);
    }

    /** With the same request id, each try waits for the run that the first one queued. */
    private static RunGateResponse await(RunServiceGrpc.RunServiceBlockingStub runs, RunGateRequest request)
            throws InterruptedException {
        while (true) {
            try {
                return runs.runGate(request);
            } catch (StatusRuntimeException e) {
                if (!TRANSIENT.contains(e.getStatus().getCode())) {
                    throw e;
                }
                System.err.println("Trying again: " + e.getMessage());
                Thread.sleep(1000);
            }
        }
    }
}
