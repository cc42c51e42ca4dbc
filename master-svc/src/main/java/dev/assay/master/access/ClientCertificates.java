package dev.assay.master.access;

import dev.assay.runtime.settings.Environment;
import dev.assay.runtime.tls.PemFile;
import io.grpc.Status;
import io.quarkus.vertx.http.HttpServerOptionsCustomizer;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.ClientAuth;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import javax.net.ssl.SSLPeerUnverifiedException;

/**
 * Mutual TLS. The handshake refuses a certificate of another authority but admits a client with none, since
 * Kubernetes' probes and most Prometheus servers have none. Those reach health and metrics alone.
 */
@ApplicationScoped
class ClientCertificates implements HttpServerOptionsCustomizer {
    private static final String AUTHORITY = "ASSAY_TLS_CLIENT_CA";
    private static final int BEFORE_ROUTES = 200;

    @Override
    public void customizeHttpsServer(HttpServerOptions options) {
        String path = Environment.variable(AUTHORITY);
        if (!path.isEmpty()) {
            options.setClientAuth(ClientAuth.REQUEST)
                    .setTrustOptions(new PemTrustOptions()
                            .addCertValue(Buffer.buffer(
                                    PemFile.certificates(AUTHORITY, path).text())));
        }
    }

    void install(@Observes Filters filters) {
        if (!Environment.variable(AUTHORITY).isEmpty()) {
            filters.register(ClientCertificates::require, BEFORE_ROUTES);
        }
    }

    private static void require(RoutingContext context) {
        if (hasCertificate(context) || context.request().path().matches("/q/(health(/\\w+)?|metrics)")) {
            context.next();
            return;
        }
        context.response()
                .putHeader("content-type", "application/grpc")
                .putHeader("grpc-status", Integer.toString(Status.Code.UNAUTHENTICATED.value()))
                .putHeader(
                        "grpc-message",
                        "this master needs a client certificate: set ASSAY_TLS_CLIENT_CERT and ASSAY_TLS_CLIENT_KEY")
                .end();
    }

    private static boolean hasCertificate(RoutingContext context) {
        try {
            return context.request().isSSL() && context.request().sslSession().getPeerCertificates().length > 0;
        } catch (SSLPeerUnverifiedException e) {
            return false;
        }
    }
}
