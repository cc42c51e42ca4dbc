package dev.assay.monitor.loop;

import dev.assay.monitor.incident.Intake;
import dev.assay.monitor.send.Sender;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.scheduler.Scheduled;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** Each second, takes in results and then starts the sender, so that a lone failure needs just one beat. */
@ApplicationScoped
class Heartbeat {
    private static final int MAX_BATCHES_A_BEAT = 4;
    private static final long SHUTDOWN_SECONDS = 5;

    private final Intake intake;
    private final Sender sender;
    private final Set<CompletableFuture<Void>> passes = ConcurrentHashMap.newKeySet();
    private final FailureLog failures = new FailureLog(
            Heartbeat.class, "Alerts are held up. The monitor tries again each second, and logs this once a minute");

    Heartbeat(Intake intake, Sender sender) {
        this.intake = intake;
        this.sender = sender;
    }

    @Scheduled(
            every = "1s",
            concurrentExecution = Scheduled.ConcurrentExecution.SKIP,
            skipExecutionIf = Scheduled.ApplicationNotRunning.class)
    Uni<Void> beat() {
        Uni<Void> batches = Multi.createBy()
                .repeating()
                .uni(intake::runOnce)
                .whilst(wasFull -> wasFull)
                .select()
                .first(MAX_BATCHES_A_BEAT)
                .onItem()
                .ignoreAsUni();
        return failures.survive(batches).invoke(this::startSender);
    }

    // A message that is sent but not recorded would be sent again, and would hold its lane until the claim runs out.
    void finishSending(@Observes ShutdownEvent event) {
        sender.stop();
        CompletableFuture.allOf(passes.toArray(CompletableFuture<?>[]::new))
                .completeOnTimeout(null, SHUTDOWN_SECONDS, TimeUnit.SECONDS)
                .join();
    }

    // The beat does not wait for the pass, which lasts as long as its slowest destination.
    private void startSender() {
        passes.removeIf(CompletableFuture::isDone);
        passes.add(failures.survive(sender.runOnce()).subscribeAsCompletionStage());
    }
}
