package dev.assay.cli.up;

import dev.assay.cli.CommandFailure;
import dev.assay.runtime.tls.PemFile;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.Map;
import java.util.function.BooleanSupplier;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** Asks a service that {@code up} started whether it is ready. */
final class HealthProbe implements BooleanSupplier {
    private final String address;
    private final @Nullable SSLSocketFactory tls;

    /** {@code environment} is the service's own. */
    HealthProbe(String host, int port, Map<String, String> environment) {
        String certificate = environment.getOrDefault(Environments.CERTIFICATE, "");
        tls = certificate.isEmpty() ? null : trustingOnly(certificate);
        address = (tls == null ? "http://" : "https://") + host + ":" + port + "/q/health/ready";
    }

    @Override
    public boolean getAsBoolean() {
        try {
            HttpURLConnection probe =
                    (HttpURLConnection) URI.create(address).toURL().openConnection(Proxy.NO_PROXY);
            if (probe instanceof HttpsURLConnection secure) {
                secure.setSSLSocketFactory(tls);
                // Only the service's own certificate is trusted, so the names in it add nothing.
                secure.setHostnameVerifier((name, session) -> session.isValid());
            }
            probe.setConnectTimeout(1000);
            probe.setReadTimeout(5000);
            try {
                return probe.getResponseCode() == HttpURLConnection.HTTP_OK;
            } finally {
                probe.disconnect();
            }
        } catch (IOException e) {
            return false;
        }
    }

    private static SSLSocketFactory trustingOnly(String path) {
        try {
            KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
            trusted.load(null, null);
            trusted.setCertificateEntry(
                    "service",
                    CertificateFactory.getInstance("X.509")
                            .generateCertificate(PemFile.certificates(Environments.CERTIFICATE, path).stream()));
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(trusted);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context.getSocketFactory();
        } catch (IllegalArgumentException e) {
            throw new CommandFailure(String.valueOf(e.getMessage()), e);
        } catch (GeneralSecurityException | IOException e) {
            throw new CommandFailure(Environments.CERTIFICATE + ": " + e.getMessage(), e);
        }
    }
}
