package dev.assay.cli.doctor;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.assay.cli.Finding;
import dev.assay.runtime.tls.SmtpTransport;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javax.net.ssl.SSLSocketFactory;

/** Whether the mail settings are whole and lead to an SMTP server. It neither signs in nor sends. */
final class MailFinding {
    private static final String TOPIC = "Email";
    private static final int WAIT_MILLIS = 5000;

    private MailFinding() {}

    static Finding of(Map<String, String> environment) {
        UnaryOperator<String> setting =
                name -> environment.getOrDefault("ASSAY_SMTP_" + name, "").strip();
        String host = setting.apply("HOST");
        if (host.isEmpty()) {
            return Stream.of("PORT", "TLS", "USER", "PASSWORD", "FROM")
                    .filter(name -> !setting.apply(name).isEmpty())
                    .findFirst()
                    .map(name -> Finding.missing(TOPIC, "ASSAY_SMTP_" + name + " is set, but ASSAY_SMTP_HOST is not"))
                    .orElse(Finding.note(TOPIC, "alerts by email need ASSAY_SMTP_HOST, set before 'assay up'"));
        }
        if (setting.apply("USER").isEmpty() != setting.apply("PASSWORD").isEmpty()) {
            return Finding.missing(TOPIC, "set both ASSAY_SMTP_USER and ASSAY_SMTP_PASSWORD, or neither");
        }
        try {
            return greet(host, SmtpTransport.of(setting.apply("PORT"), setting.apply("TLS")));
        } catch (IllegalArgumentException e) {
            return Finding.missing(TOPIC, String.valueOf(e.getMessage()));
        }
    }

    private static Finding greet(String host, SmtpTransport transport) {
        String server = host + ":" + transport.port();
        String problem;
        try (Socket plain = new Socket()) {
            plain.connect(new InetSocketAddress(host, transport.port()), WAIT_MILLIS);
            plain.setSoTimeout(WAIT_MILLIS);
            try (Socket socket = transport.tls() == SmtpTransport.Tls.IMPLICIT
                    ? ((SSLSocketFactory) SSLSocketFactory.getDefault())
                            .createSocket(plain, host, transport.port(), true)
                    : plain) {
                if (new String(socket.getInputStream().readNBytes(3), US_ASCII).equals("220")) {
                    return Finding.ok(TOPIC, server + " answers. To try the account too, test a channel");
                }
                problem = "it does not greet as an SMTP server does";
            }
        } catch (UnknownHostException e) {
            problem = "there is no such host";
        } catch (IOException e) {
            problem = e.getMessage();
        }
        return Finding.missing(
                TOPIC,
                "cannot use " + server + ": " + problem
                        + ". Check ASSAY_SMTP_HOST, ASSAY_SMTP_PORT and ASSAY_SMTP_TLS");
    }
}
