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
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;

/**
 * WeCom's group robots, on loopback. Like the real service it refuses with HTTP 200 and a code in the body: an unknown
 * key, an unknown type, content that is empty or over the limit in UTF-8 bytes, and a robot's 21st message in a minute.
 */
public final class WeComStandIn implements AutoCloseable {
    /** A message that a robot accepted. */
    public record Message(String key, String type, String content, Instant time) {}

    private static final String PATH = "/cgi-bin/webhook/send";
    private static final Map<String, Integer> MAX_BYTES = Map.of("text", 2048, "markdown", 4096, "markdown_v2", 4096);
    private static final int MESSAGES_A_MINUTE = 20;
    private static final Map<Integer, String> ERRORS = Map.of(
            0, "ok",
            -1, "system busy",
            40008, "invalid message type",
            40058, "content exceed max length",
            44004, "empty content",
            45009, "api freq out of limit",
            45033, "api concurrent out of limit",
            93000, "invalid webhook url");

    private final Clock clock;
    private final Set<String> keys = new HashSet<>();
    private final List<Message> messages = new ArrayList<>();
    private final List<Integer> refusals = new ArrayList<>();
    private final Queue<Integer> plannedRefusals = new ArrayDeque<>();
    private final int port;
    private volatile HttpServer server;

    private WeComStandIn(Clock clock) {
        this.clock = clock;
        server = listen(0);
        port = server.getAddress().getPort();
    }

    public static WeComStandIn start() {
        return start(Clock.systemUTC());
    }

    /** The rate limit follows {@code clock}. */
    public static WeComStandIn start(Clock clock) {
        return new WeComStandIn(clock);
    }

    /** Creates the robot if it is new, and returns its webhook address. */
    public synchronized String robotUrl(String key) {
        keys.add(key);
        return "http://127.0.0.1:" + port + PATH + "?key=" + key;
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

    private HttpServer listen(int wantedPort) {
        try {
            HttpServer started =
                    HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), wantedPort), 0);
            started.createContext(PATH, this::answer);
            started.start();
            return started;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String query = String.valueOf(exchange.getRequestURI().getQuery());
            int code = receive(
                    query.replaceFirst("^(?:.*&)?key=([^&]*).*", "$1"),
                    exchange.getRequestBody().readAllBytes());
            byte[] reply = ("{\"errcode\":" + code + ",\"errmsg\":\"" + ERRORS.getOrDefault(code, "error") + "\"}")
                    .getBytes(UTF_8);
            exchange.getResponseHeaders().set("Content-Type", "application/json; charset=UTF-8");
            exchange.sendResponseHeaders(200, reply.length);
            exchange.getResponseBody().write(reply);
        }
    }

    private synchronized int receive(String key, byte[] body) {
        JsonNode request = parse(body);
        String type = request.path("msgtype").asText();
        Message message =
                new Message(key, type, request.path(type).path("content").asText(), clock.instant());
        int code = plannedRefusals.isEmpty() ? judge(message) : plannedRefusals.remove();
        if (code == 0) {
            messages.add(message);
        } else {
            refusals.add(code);
        }
        return code;
    }

    private int judge(Message message) {
        if (!keys.contains(message.key())) {
            return 93000;
        }
        Integer maxBytes = MAX_BYTES.get(message.type());
        if (maxBytes == null) {
            return 40008;
        }
        if (message.content().isEmpty()) {
            return 44004;
        }
        if (message.content().getBytes(UTF_8).length > maxBytes) {
            return 40058;
        }
        Instant windowStart = message.time().minus(Duration.ofMinutes(1));
        long recent = messages.stream()
                .filter(sent -> sent.key().equals(message.key()) && sent.time().isAfter(windowStart))
                .count();
        return recent < MESSAGES_A_MINUTE ? 0 : 45009;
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
