package dev.assay.bff.master;

import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** The service is ready while it is connected to the master. */
@Readiness
@Singleton
class MasterHealth implements HealthCheck {
    private final Master master;

    MasterHealth(Master master) {
        this.master = master;
    }

    @Override
    public HealthCheckResponse call() {
        return HealthCheckResponse.named("master").status(master.isConnected()).build();
    }
}
