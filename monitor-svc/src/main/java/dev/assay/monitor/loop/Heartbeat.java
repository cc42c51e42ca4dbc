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
import java.util.concurrent.atomic.AtomicLong;
import org.jboss.logging.Logger;

/** Each second, takes in results and then starts the sender, so that a lone failure needs just one beat. */
@ApplicationScoped
class Heartbeat {
    private static final Logger LOG = Logger.getLogger(Heartbeat.class);
    private static final int MAX_BATCHES_A_BEAT = 4;
    private static final long SHUTDOWN_SECONDS = 5;
    private static final long NANOS_BETWEEN_REPORTS = TimeUnit.MINUTES.toNanos(1);

    private final Intake intake;
    private final Sender sender;
    private final Set<CompletableFuture<Void>> passes = ConcurrentHashMap.newKeySet();
    private final AtomicLong nextReport = new AtomicLong(System.nanoTime());

    Heartbeat(Intake intake, Sender sender) {
        this.intake = intake;
        this.sender = sender;
    }

    @Scheduled(
            every = "1s",
            concurrentExecution = Scheduled.ConcurrentExecution.SKIP,
            skipExecutionIf = Scheduled.ApplicationNotRunning.class)
    Uni<Void> beat() {
        return Multi.createBy()
                .repeating()
                .uni(intake::runOnce)
                .whilst(wasFull -> wasFull)
                .select()
                .first(MAX_BATCHES_A_BEAT)
                .onItem()
                .ignoreAsUni()
                .onFailure()
                .recoverWithUni(this::report)
                .invoke(this::startSender);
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
        passes.add(sender.runOnce().onFailure().recoverWithUni(this::report).subscribeAsCompletionStage());
    }

    // While the database is down every beat fails, in the same way.
    private Uni<Void> report(Throwable failure) {
        long now = System.nanoTime();
        long due = nextReport.get();
        if (now - due >= 0 && nextReport.compareAndSet(due, now + NANOS_BETWEEN_REPORTS)) {
            LOG.error("Alerts are held up. The monitor tries again each second, and logs this once a minute", failure);
        }
        return Uni.createFrom().voidItem();
    }
}
