package dev.assay.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.security.GeneralSecurityException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** A hosted chat service's robots, on loopback. Each subclass holds one service's documented limits and errors. */
public abstract class RobotStandIn implements AutoCloseable {
    /** A message for a robot, and the whole request that carried it. */
    public record Message(String key, String type, String content, Instant time, JsonNode request) {}

    record Reply(int status, String body) {}

    private final Clock clock;
    private final Map<String, String> secretsByKey = new HashMap<>();
    private final List<Message> messages = new ArrayList<>();
    private final List<Integer> refusals = new ArrayList<>();
    private final Queue<Integer> plannedRefusals = new ArrayDeque<>();
    private final int port;
    private volatile HttpServer server;

    /** Rate limits and signatures follow {@code clock}. */
    RobotStandIn(Clock clock) {
        this.clock = clock;
        server = listen(0);
        port = server.getAddress().getPort();
    }

    /** The path and query of a robot's address. */
    abstract String target(String key);

    abstract Message read(URI uri, JsonNode request, Instant time);

    /** Zero to accept, else the code with which the service refuses. */
    abstract int judge(Message message, URI uri, int requestBytes);

    abstract Reply reply(int code);

    /** Creates the robot if it is new, and returns its webhook address. */
    public String robotUrl(String key) {
        return robotUrl(key, "");
    }

    /** A robot with a secret demands signatures, if its service has them. */
    public synchronized String robotUrl(String key, String secret) {
        secretsByKey.put(key, secret);
        return "http://127.0.0.1:" + port + target(key);
    }

    /** What all robots accepted, oldest first. */
    public synchronized List<Message> messages() {
        return List.copyOf(messages);
    }

    /** The text of what one robot accepted, oldest first. */
    public List<String> contents(String key) {
        return messages().stream()
                .filter(message -> message.key().equals(key))
                .map(Message::content)
                .toList();
    }

    /** The codes with which requests were refused, oldest first. */
    public synchronized List<Integer> refusals() {
        return List.copyOf(refusals);
    }

    /** Refuses one more request with this code, such as -1 for a busy service. */
    public synchronized void refuseNext(int code) {
        plannedRefusals.add(code);
    }

    /** Closes the port. Messages and robots are kept. */
    public void takeDown() {
        server.stop(0);
    }

    /** Listens again on the same port. */
    public void bringBack() {
        server = listen(port);
    }

    @Override
    public void close() {
        takeDown();
    }

    synchronized boolean isUnknown(Message message) {
        return !secretsByKey.containsKey(message.key());
    }

    synchronized String secretOf(Message message) {
        return secretsByKey.getOrDefault(message.key(), "");
    }

    /** How many messages the same robot accepted in the {@code window} before this one. */
    long recent(Message message, Duration window) {
        Instant start = message.time().minus(window);
        return messages().stream()
                .filter(sent -> sent.key().equals(message.key()) && sent.time().isAfter(start))
                .count();
    }

    static String parameter(URI uri, String name) {
        Matcher found = Pattern.compile("(?:^|&)" + name + "=([^&]*)").matcher(String.valueOf(uri.getRawQuery()));
        return found.find() ? URLDecoder.decode(found.group(1), UTF_8) : "";
    }

    static String lastPathPart(URI uri) {
        return uri.getPath().substring(uri.getPath().lastIndexOf('/') + 1);
    }

    static String base64Hmac(String key, String text) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(key.getBytes(UTF_8), "HmacSHA256"));
            return Base64.getEncoder().encodeToString(mac.doFinal(text.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    static boolean isWithinAnHour(Instant signed, Message message) {
        return Duration.between(signed, message.time()).abs().compareTo(Duration.ofHours(1)) <= 0;
    }

    private HttpServer listen(int wantedPort) {
        try {
            HttpServer started =
                    HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), wantedPort), 0);
            started.createContext("/", this::answer);
            started.start();
            return started;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            URI uri = exchange.getRequestURI();
            Reply reply = uri.getPath().startsWith(URI.create(target("")).getPath())
                    ? reply(receive(uri, exchange.getRequestBody().readAllBytes()))
                    : new Reply(404, "not found");
            if (reply.status() == 429) {
                exchange.getResponseHeaders().set("Retry-After", "1");
            }
            byte[] body = reply.body().getBytes(UTF_8);
            exchange.sendResponseHeaders(reply.status(), body.length);
            exchange.getResponseBody().write(body);
        }
    }

    private synchronized int receive(URI uri, byte[] body) {
        Message message = read(uri, parse(body), clock.instant());
        int code = plannedRefusals.isEmpty() ? judge(message, uri, body.length) : plannedRefusals.remove();
        if (code == 0) {
            messages.add(message);
        } else {
            refusals.add(code);
        }
        return code;
    }

    private static JsonNode parse(byte[] body) {
        ObjectMapper json = new ObjectMapper();
        try {
            return json.readTree(new String(body, UTF_8));
        } catch (JacksonException e) {
            return json.missingNode();
        }
    }
}
