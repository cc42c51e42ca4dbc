package dev.assay.monitor.channel;

import io.netty.channel.ConnectTimeoutException;
import io.smallrye.mutiny.TimeoutException;
import io.vertx.core.http.HttpClosedException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.SSLException;

/** Names a fault by its type alone, since a client's messages may quote the address, which is a secret. */
final class NetworkFaults {
    private NetworkFaults() {}

    /** Reads on from the name of a server. */
    static String describe(Throwable failure) {
        List<Throwable> causes = causes(failure);
        if (has(causes, TimeoutException.class) || has(causes, ConnectTimeoutException.class)) {
            return "did not answer in time";
        }
        if (has(causes, UnknownHostException.class)) {
            return "has a name that does not resolve";
        }
        if (has(causes, ConnectException.class)) {
            return "refused the connection";
        }
        if (has(causes, CertificateException.class)) {
            return "has a certificate that is not trusted, or is for another name";
        }
        if (has(causes, SSLException.class)) {
            return "failed the TLS handshake";
        }
        if (has(causes, HttpClosedException.class)) {
            return "closed the connection before it answered";
        }
        return "could not be reached ("
                + causes.get(causes.size() - 1).getClass().getSimpleName() + ")";
    }

    static boolean isBeforeConnecting(Throwable failure) {
        List<Throwable> causes = causes(failure);
        return has(causes, UnknownHostException.class) || has(causes, ConnectException.class);
    }

    private static List<Throwable> causes(Throwable failure) {
        List<Throwable> causes = new ArrayList<>();
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            causes.add(cause);
        }
        return causes;
    }

    private static boolean has(List<Throwable> causes, Class<? extends Throwable> type) {
        return causes.stream().anyMatch(type::isInstance);
    }
}
