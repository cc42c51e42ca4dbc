package dev.assay.worker.image;

import io.quarkus.runtime.annotations.RegisterForReflection;
import org.postgresql.ssl.DefaultJavaSSLFactory;

/** The driver loads this factory by name when a source verifies its server against the system's authorities. */
@RegisterForReflection(targets = DefaultJavaSSLFactory.class)
final class PostgresTls {
    private PostgresTls() {}
}
