package dev.assay.master.dispatch;

import io.quarkus.logging.Log;
import io.smallrye.mutiny.Uni;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** Runs a pass when woken, never two at once. Wake-ups during a pass share the next one, which is what batches work. */
final class SerialLoop {
    private final String purpose;
    private final Supplier<Uni<Void>> pass;
    private final AtomicInteger wakeUps = new AtomicInteger();

    SerialLoop(String purpose, Supplier<Uni<Void>> pass) {
        this.purpose = purpose;
        this.pass = pass;
    }

    void wake() {
        if (wakeUps.getAndIncrement() == 0) {
            run();
        }
    }

    private void run() {
        int served = wakeUps.get();
        Uni.createFrom().deferred(pass::get).subscribe().with(ignored -> ended(served), failure -> {
            Log.errorf("Could not %s: %s", purpose, failure.toString());
            ended(served);
        });
    }

    private void ended(int served) {
        if (wakeUps.addAndGet(-served) > 0) {
            run();
        }
    }
}
