package dev.assay.worker;

import dev.assay.worker.lease.Master;
import dev.assay.worker.lease.Worker;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.runtime.configuration.ConfigurationException;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Clock;
import java.util.List;
import java.util.regex.Pattern;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;
import org.jspecify.annotations.Nullable;

/** Runs the process's one worker, and says whether a master has welcomed it. */
@Singleton
@Readiness
class WorkerLifecycle implements HealthCheck {
    private static final int MAX_CAPACITY = 1000;
    private static final int MAX_LABELS = 16;
    private static final Pattern LABEL = Pattern.compile("[\\p{L}\\p{N}._=/:-]{1,63}");

    private final WorkerConfig config;
    private volatile @Nullable Worker worker;

    WorkerLifecycle(WorkerConfig config) {
        this.config = config;
    }

    void start(@Observes StartupEvent event) {
        if (config.capacity() < 1 || config.capacity() > MAX_CAPACITY) {
            throw new ConfigurationException("ASSAY_WORKER_CAPACITY must be from 1 to " + MAX_CAPACITY);
        }
        String name = config.name().orElseGet(WorkerLifecycle::defaultName);
        worker = Worker.start(master(), name, config.capacity(), labels(), Clock.systemUTC());
    }

    void stop(@Observes ShutdownEvent event) {
        Worker running = worker;
        if (running != null) {
            running.stop(config.grace());
        }
    }

    @Override
    public HealthCheckResponse call() {
        Worker running = worker;
        return HealthCheckResponse.named("lease stream")
                .status(running != null && running.isReady())
                .build();
    }

    private List<String> labels() {
        List<String> labels = config.labels().orElse(List.of()).stream()
                .map(String::strip)
                .filter(label -> !label.isEmpty())
                .toList();
        if (labels.size() > MAX_LABELS || !labels.stream().allMatch(LABEL.asMatchPredicate())) {
            throw new ConfigurationException("ASSAY_WORKER_LABELS must be at most " + MAX_LABELS
                    + " labels with commas between them, each of up to 63 letters, digits and . _ - = / :");
        }
        return labels;
    }

    private Master master() {
        try {
            return new Master(config.server(), config.token().orElse(""), config.rebalanceInterval());
        } catch (IllegalArgumentException e) {
            throw new ConfigurationException(e.getMessage());
        }
    }

    private static String defaultName() {
        long process = ProcessHandle.current().pid();
        try {
            return InetAddress.getLocalHost().getHostName() + "-" + process;
        } catch (UnknownHostException e) {
            return System.getenv().getOrDefault("HOSTNAME", "worker") + "-" + process;
        }
    }
}
