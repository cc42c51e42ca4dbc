package dev.assay.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.ToIntFunction;

/** A webhook's far end, on loopback. */
public final class Receiver implements AutoCloseable {
    public record Request(String target, Headers headers, String body) {
        public JsonObject json() {
            return new JsonObject(body);
        }
    }

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Request> requests = new CopyOnWriteArrayList<>();
    private final HttpServer server;
    private volatile ToIntFunction<Request> status = request -> 200;

    public Receiver() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(threads);
        server.createContext("/", this::answer);
        server.start();
    }

    public String url(String target) {
        return "http://localhost:" + server.getAddress().getPort() + target;
    }

    public void answerWith(ToIntFunction<Request> status) {
        this.status = status;
    }

    public List<Request> requests() {
        return List.copyOf(requests);
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    // Every reply quotes the address, as error pages do.
    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            Request request = new Request(
                    exchange.getRequestURI().toString(),
                    exchange.getRequestHeaders(),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            requests.add(request);
            int code = status.applyAsInt(request);
            exchange.getResponseHeaders().set("Location", url("/elsewhere"));
            if (code == 429) {
                exchange.getResponseHeaders().set("Retry-After", "120");
            }
            byte[] page = ("You asked for " + request.target()).getBytes(UTF_8);
            exchange.sendResponseHeaders(code, page.length);
            exchange.getResponseBody().write(page);
        }
    }
}
