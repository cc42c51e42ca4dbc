package dev.assay.engine.source;

import dev.assay.engine.source.SourceException.Kind;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.sql.SQLException;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;

/** The wording of failures that all engines share. */
record Failures(SourceSettings settings) {
    private static final int MAX_MESSAGE = 1000;
    // Servers do not escape a quote inside a value, and may cut the closing one off, so all after the first must go.
    private static final Pattern QUOTED = Pattern.compile("(?s)[\"'«»„“‘「].*");

    SourceException loginRefused(String detail) {
        return new SourceException(
                Kind.SETTINGS,
                ("%s" + SourceException.LOGIN_REFUSED + "'%s': check the user and the password (%s)")
                        .formatted(settings.address(), settings.user(), clean(detail)));
    }

    SourceException unusableDatabase(String detail) {
        return new SourceException(
                Kind.SETTINGS, "Cannot use the database on " + settings.address() + ": " + clean(detail));
    }

    SourceException tlsUnavailable() {
        return new SourceException(
                Kind.SETTINGS, settings.address() + " does not offer TLS, which the source's tls setting demands");
    }

    SourceException connection(SQLException failure, String detail) {
        String reason = detail;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof CertificateException || cause instanceof javax.net.ssl.SSLPeerUnverifiedException) {
                return untrusted(String.valueOf(cause.getMessage()));
            } else if (cause instanceof UnknownHostException) {
                reason = "the host name is unknown";
            } else if (cause instanceof ConnectException) {
                reason = "the connection was refused; check the host and the port";
            } else if (cause instanceof SocketTimeoutException) {
                reason = "it did not answer in time";
            } else if (cause instanceof SSLException) {
                reason = "TLS failed: " + cause.getMessage();
            }
        }
        return new SourceException(Kind.UNREACHABLE, "Cannot reach " + settings.address() + ": " + clean(reason));
    }

    SourceException untrusted(String detail) {
        return new SourceException(
                Kind.SETTINGS,
                "The certificate of %s does not verify: check ca_cert and the host name (%s)"
                        .formatted(settings.address(), clean(detail)));
    }

    SourceException of(Kind kind, String detail) {
        return new SourceException(kind, clean(detail));
    }

    SourceException badValue(String detail) {
        return badValue(detail, QUOTED.matcher(detail).replaceFirst("(value hidden)"));
    }

    SourceException badValue(String detail, String withoutValues) {
        return new SourceException(Kind.QUERY, clean(detail), clean(withoutValues), false);
    }

    SourceException outOfResources(String detail) {
        String message = "The server ran out of disk or memory for this statement: " + clean(detail);
        return new SourceException(Kind.QUERY, message, message, true);
    }

    private String clean(String detail) {
        // Striking out a very short password would garble the message, and so give it away.
        String text = settings.password().length() < 6 ? detail : detail.replace(settings.password(), "***");
        return text.length() <= MAX_MESSAGE ? text : text.substring(0, MAX_MESSAGE) + "...";
    }
}
