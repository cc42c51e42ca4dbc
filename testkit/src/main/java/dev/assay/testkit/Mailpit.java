package dev.assay.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** A real SMTP server on loopback, which keeps what it receives. {@code ASSAY_TEST_MAILPIT} names the program. */
public final class Mailpit implements AutoCloseable {
    /** Addresses in this domain are refused with a 5xx reply. Those in example.com and example.org are accepted. */
    public static final String REFUSED_DOMAIN = "example.net";

    /** A received message. {@code to} includes any Cc and Bcc, and {@code source} is the message as it was sent. */
    public record Mail(String from, List<String> to, String subject, String text, String html, String source) {}

    private static final String VARIABLE = "ASSAY_TEST_MAILPIT";
    private static final Duration START_TIMEOUT = Duration.ofSeconds(60);

    private final HttpClient http = HttpClient.newHttpClient();
    private final ObjectMapper json = new ObjectMapper();
    private final List<String> options;
    private final Path directory;
    private final int smtpPort;
    private final int apiPort;
    private Process process;

    private Mailpit(List<String> options) throws IOException {
        this.options = options;
        directory = Files.createTempDirectory("mailpit");
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (ServerSocket smtp = new ServerSocket(0, 1, loopback);
                ServerSocket api = new ServerSocket(0, 1, loopback)) {
            smtpPort = smtp.getLocalPort();
            apiPort = api.getLocalPort();
        }
        process = launch();
    }

    public static Mailpit start() {
        return start(List.of());
    }

    /** One that takes no mail before STARTTLS. Both arguments are PEM files. */
    public static Mailpit startWithTls(String certificate, String key) {
        return start(List.of("--smtp-tls-cert=" + certificate, "--smtp-tls-key=" + key, "--smtp-require-starttls"));
    }

    private static Mailpit start(List<String> options) {
        try {
            return new Mailpit(options);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The variables that make a monitor send its mail here. */
    public Map<String, String> asMonitorEnvironment() {
        return Map.of(
                "ASSAY_SMTP_HOST", "127.0.0.1",
                "ASSAY_SMTP_PORT", Integer.toString(smtpPort),
                "ASSAY_SMTP_FROM", "assay@example.com");
    }

    /** The messages for one address, oldest first. */
    public List<Mail> messagesTo(String address) {
        try {
            List<Mail> found = new ArrayList<>();
            for (JsonNode summary :
                    json.readTree(get("/api/v1/messages?limit=5000")).path("messages")) {
                List<String> recipients = Stream.of("To", "Cc", "Bcc")
                        .flatMap(header -> summary.path(header).findValuesAsText("Address").stream())
                        .toList();
                if (recipients.contains(address)) {
                    found.add(0, read(summary.path("ID").asText(), recipients));
                }
            }
            return found;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Stops the server. Its messages are kept. */
    public void takeDown() {
        process.destroy();
        process.onExit().join();
    }

    /** Starts the server again on the same ports. */
    public void bringBack() {
        try {
            process = launch();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        takeDown();
        try (Stream<Path> files = Files.walk(directory)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Mail read(String id, List<String> recipients) throws IOException {
        JsonNode message = json.readTree(get("/api/v1/message/" + id));
        return new Mail(
                message.path("From").path("Address").asText(),
                recipients,
                message.path("Subject").asText(),
                message.path("Text").asText(),
                message.path("HTML").asText(),
                get("/api/v1/message/" + id + "/raw"));
    }

    private Process launch() throws IOException {
        String program = System.getenv(VARIABLE);
        if (program == null) {
            throw new IllegalStateException(VARIABLE + " is not set: run the tests with bin/test");
        }
        Path log = directory.resolve("log");
        List<String> command = new ArrayList<>(List.of(
                program,
                "--smtp=127.0.0.1:" + smtpPort,
                "--listen=127.0.0.1:" + apiPort,
                "--database=" + directory.resolve("messages.db"),
                "--max=5000",
                "--disable-version-check",
                "--smtp-disable-rdns",
                "--smtp-allowed-recipients=@example\\.(com|org)$"));
        command.addAll(options);
        Process started = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        long deadline = System.nanoTime() + START_TIMEOUT.toNanos();
        while (!isReady()) {
            if (!started.isAlive() || System.nanoTime() - deadline > 0) {
                started.destroyForcibly();
                throw new IllegalStateException("Mailpit did not start: " + Files.readString(log));
            }
            LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
        }
        return started;
    }

    private boolean isReady() {
        try {
            get("/readyz");
            new Socket(InetAddress.getLoopbackAddress(), smtpPort).close();
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    private String get(String path) throws IOException {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + apiPort + path))
                .timeout(START_TIMEOUT)
                .build();
        try {
            HttpResponse<String> response = http.send(request, HttpResponse.BodyHandlers.ofString());
            if (response.statusCode() != 200) {
                throw new IOException("Mailpit answered " + path + " with " + response.statusCode());
            }
            return response.body();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
