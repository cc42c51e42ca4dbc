package dev.assay.master.dispatch;

import dev.assay.v1.Hello;
import dev.assay.v1.Lease;
import dev.assay.v1.WorkResponse;
import java.util.function.Consumer;

/** One worker's open stream, and the credits that it has granted. */
final class WorkerStream {
    private final Hello hello;
    private final Consumer<WorkResponse> sender;
    private int credits;

    WorkerStream(Hello hello, Consumer<WorkResponse> sender) {
        this.hello = hello;
        this.sender = sender;
    }

    Hello hello() {
        return hello;
    }

    synchronized int credits() {
        return credits;
    }

    synchronized void grant(int more) {
        credits = (int) Math.min(hello.getCapacity(), (long) credits + Math.max(0, more));
    }

    synchronized void revokeCredits() {
        credits = 0;
    }

    /** False if the stream has drained or closed since its credits were counted. */
    synchronized boolean offer(Lease lease) {
        if (credits == 0) {
            return false;
        }
        credits--;
        send(WorkResponse.newBuilder().setLease(lease).build());
        return true;
    }

    synchronized void send(WorkResponse response) {
        sender.accept(response);
    }
}
