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
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;
import org.jspecify.annotations.Nullable;

/** Runs the process's one worker, and says whether a master has welcomed it. */
@Singleton
@Readiness
class WorkerLifecycle implements HealthCheck {
    private static final int MAX_CAPACITY = 1000;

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
        worker = Worker.start(master(), name, config.capacity(), Clock.systemUTC());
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

    private Master master() {
        try {
            return new Master(config.server(), config.token().orElse(""));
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
