package dev.assay.e2e.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The webhook that all alerts go to. It can have a monitor killed while that monitor waits for its answer. */
final class Hook implements AutoCloseable {
    /** One request. Each monitor has its own public address, so the link in an alert tells who sent it. */
    record Call(String event, String resultId, String key, String monitor, boolean wasAnswered) {}

    private final List<Call> calls = new CopyOnWriteArrayList<>();
    private final HttpServer server;
    private final AtomicReference<Predicate<String>> ambush = new AtomicReference<>();

    Hook() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::answer);
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/alerts";
    }

    /** {@code kill} gets the sender of each coming request, until it says that it has killed one. */
    void ambush(Predicate<String> kill) {
        ambush.set(kill);
    }

    List<Call> calls() {
        return List.copyOf(calls);
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            String monitor = field(body, "url").replaceFirst("^http://([^.]*).*", "$1");
            Predicate<String> kill = ambush.get();
            boolean isKilled = kill != null && kill.test(monitor);
            String key = exchange.getRequestHeaders().getFirst("Idempotency-Key");
            calls.add(new Call(field(body, "event"), field(body, "result_id"), key, monitor, !isKilled));
            if (isKilled) {
                ambush.set(null);
            } else {
                exchange.sendResponseHeaders(204, -1);
            }
        }
    }

    private static String field(String json, String name) {
        Matcher found = Pattern.compile("\"" + name + "\":\"([^\"]*)\"").matcher(json);
        return found.find() ? found.group(1) : "";
    }
}
