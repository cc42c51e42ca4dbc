package dev.assay.master.dispatch;

import io.quarkus.logging.Log;
import io.smallrye.mutiny.Uni;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** Runs a pass when woken, one at a time. Wake-ups during a pass share the next one, which is what batches work. */
final class SerialLoop {
    // A pass that hangs on a dead connection must not hold up those after it. Passes that overlap are merely slower.
    private static final long PATIENCE_SECONDS = 5;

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
        CompletableFuture<Boolean> over = new CompletableFuture<>();
        Uni.createFrom().deferred(pass::get).subscribe().with(ignored -> over.complete(true), failure -> {
            Log.errorf("Could not %s: %s", purpose, failure.toString());
            over.complete(true);
        });
        Uni.createFrom()
                .completionStage(over.completeOnTimeout(false, PATIENCE_SECONDS, TimeUnit.SECONDS))
                .subscribe()
                .with(ignored -> {
                    if (wakeUps.addAndGet(-served) > 0) {
                        run();
                    }
                });
    }
}
