package dev.assay.engine.source;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.security.GeneralSecurityException;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;

/** Finds out whether an HTTP server's port speaks TLS. It trusts no certificate, so nothing is ever sent over it. */
final class TlsProbe {
    private TlsProbe() {}

    static boolean speaksTls(String host, int port) throws IOException {
        int timeout = (int) Connector.CONNECT_TIMEOUT.toMillis();
        try (Socket plain = new Socket()) {
            plain.connect(new InetSocketAddress(host, port), timeout);
            plain.setSoTimeout(timeout);
            SSLContext distrust = SSLContext.getInstance("TLS");
            distrust.init(null, new TrustManager[0], null);
            try (SSLSocket secure = (SSLSocket) distrust.getSocketFactory().createSocket(plain, host, port, true)) {
                secure.startHandshake();
                return true;
            } catch (SSLException e) {
                // A plain server answers in HTTP, or hangs up. Any other failure comes from within a handshake.
                return e instanceof SSLHandshakeException && !(e.getCause() instanceof IOException);
            }
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This JVM has no TLS", e);
        }
    }
}
