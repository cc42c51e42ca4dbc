package dev.assay.master.dispatch;

import dev.assay.v1.Hello;
import dev.assay.v1.Lease;
import dev.assay.v1.LeaseBatch;
import dev.assay.v1.WorkResponse;
import java.util.List;
import java.util.function.Consumer;

/** One worker's open stream. {@link Fleet} keeps its credits. */
final class WorkerStream {
    private static final int BYTES_PER_BATCH = 1024 * 1024;

    private final Hello hello;
    private final Consumer<WorkResponse> sender;

    WorkerStream(Hello hello, Consumer<WorkResponse> sender) {
        this.hello = hello;
        this.sender = sender;
    }

    Hello hello() {
        return hello;
    }

    void send(List<Lease> leases) {
        if (!hello.getTakesLeaseBatches()) {
            leases.forEach(lease -> send(WorkResponse.newBuilder().setLease(lease)));
            return;
        }
        LeaseBatch.Builder batch = LeaseBatch.newBuilder();
        int bytes = 0;
        for (int index = 0; index < leases.size(); index++) {
            batch.addLeases(leases.get(index));
            bytes += leases.get(index).getSerializedSize();
            if (bytes > BYTES_PER_BATCH || index == leases.size() - 1) {
                send(WorkResponse.newBuilder().setLeases(batch.build()));
                batch.clear();
                bytes = 0;
            }
        }
    }

    synchronized void send(WorkResponse.Builder response) {
        sender.accept(response.build());
    }
}
