package dev.assay.master.dispatch;

import dev.assay.v1.Hello;
import dev.assay.v1.Lease;
import dev.assay.v1.LeaseBatch;
import dev.assay.v1.WorkResponse;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntSupplier;

/** One worker's open stream. {@link Fleet} keeps its credits. */
final class WorkerStream {
    private static final int BYTES_PER_BATCH = 1024 * 1024;

    private final Hello hello;
    private final Consumer<WorkResponse> sender;
    private boolean isClosing;

    WorkerStream(Hello hello, Consumer<WorkResponse> sender) {
        this.hello = hello;
        this.sender = sender;
    }

    Hello hello() {
        return hello;
    }

    /** Sends as many of the leases as {@code spendCredits} allows, and returns that number. */
    synchronized int offer(List<Lease> leases, IntSupplier spendCredits) {
        int wanted = isClosing ? 0 : spendCredits.getAsInt();
        send(leases.subList(0, wanted));
        return wanted;
    }

    /** After this, each lease has either been sent or will be refused, so none is lost behind the stream's end. */
    synchronized void refuseOffers() {
        isClosing = true;
    }

    private void send(List<Lease> leases) {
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
