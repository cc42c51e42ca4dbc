package dev.assay.monitor.channel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.metadata.channel.AddressGuard;
import dev.assay.metadata.channel.ChannelUrl;
import dev.assay.metadata.channel.RefusedAddressException;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.net.SocketAddress;
import jakarta.inject.Singleton;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Posts JSON to a channel's address: past the address guard, within a time-out, and without following redirects. */
@Singleton
class Poster {
    static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final int CONNECT_TIMEOUT_MILLIS = 4000;
    private static final int MAX_REPLY_BYTES = 16 * 1024;
    // Channels may share a host, and those whose requests hang must leave connections for the rest.
    private static final int CONNECTIONS_PER_HOST = 100;
    private static final Duration MAX_PAUSE = Duration.ofMinutes(10);

    private final Vertx vertx;
    private final HttpClient client;

    Poster(Vertx vertx) {
        this.vertx = vertx;
        this.client = vertx.createHttpClient(
                new HttpClientOptions()
                        .setConnectTimeout(CONNECT_TIMEOUT_MILLIS)
                        // Nothing else closes a connection that opens after its post has timed out.
                        .setIdleTimeout(2 * (int) TIMEOUT.toSeconds())
                        .setKeepAlive(false)
                        .setForceSni(true),
                new PoolOptions().setHttp1MaxSize(CONNECTIONS_PER_HOST));
    }

    /** {@code judgeBody} reads the start of a 2xx reply. Any other reply is judged by its status. */
    Uni<Outcome> post(ChannelUrl url, Map<String, String> headers, String json, Function<String, Outcome> judgeBody) {
        AtomicBoolean isConnected = new AtomicBoolean();
        return await(() -> vertx.executeBlocking(() -> permitted(InetAddress.getAllByName(url.host())), false))
                .chain(addresses -> await(() -> connect(url, addresses)))
                .chain(request -> {
                    isConnected.set(true);
                    request.putHeader("Content-Type", "application/json; charset=utf-8");
                    request.putHeader("User-Agent", "Assay");
                    headers.forEach(request::putHeader);
                    Future<Outcome> outcome = request.response().compose(response -> judge(response, judgeBody));
                    return await(() -> request.end(json).transform(written -> outcome))
                            .onTermination()
                            .invoke(() -> request.connection().close());
                })
                .ifNoItem()
                .after(TIMEOUT)
                .fail()
                .onFailure()
                .recoverWithItem(failure -> {
                    if (failure instanceof RefusedAddressException) {
                        return Outcome.refused(url.host() + " " + failure.getMessage());
                    }
                    String problem = url + " " + NetworkFaults.describe(failure);
                    return isConnected.get() ? Outcome.unknown(problem) : Outcome.retry(problem);
                });
    }

    /** Refuses a name if any one of its addresses is refused. */
    static List<InetAddress> permitted(InetAddress... resolved) {
        List<InetAddress> addresses = List.of(resolved);
        addresses.forEach(AddressGuard::check);
        return addresses;
    }

    // The connection goes to the very address that was checked, so a second look-up cannot give another.
    private Future<HttpClientRequest> connect(ChannelUrl url, List<InetAddress> addresses) {
        Future<HttpClientRequest> request = client.request(new RequestOptions()
                .setServer(SocketAddress.inetSocketAddress(new InetSocketAddress(addresses.get(0), url.port())))
                .setMethod(HttpMethod.POST)
                .setSsl(url.isSecure())
                .setHost(url.host())
                .setPort(url.port())
                .setURI(url.target())
                .setFollowRedirects(false));
        return addresses.size() == 1
                ? request
                : request.recover(failure -> connect(url, addresses.subList(1, addresses.size())));
    }

    private static Future<Outcome> judge(HttpClientResponse response, Function<String, Outcome> judgeBody) {
        int status = response.statusCode();
        if (status / 100 == 2) {
            return readStart(response).map(judgeBody);
        }
        // Feishu's general limiter answers 400 or 429, and is known by this header.
        String reset = response.getHeader("x-ogw-ratelimit-reset");
        // The connection is closed next, under a body that nobody reads.
        response.exceptionHandler(closed -> {});
        return Future.succeededFuture(
                reset == null ? judgeStatus(status, response.getHeader("Retry-After")) : judgeStatus(429, reset));
    }

    private static Outcome judgeStatus(int status, @Nullable String retryAfter) {
        String problem = "the receiver answered HTTP " + status;
        if (status >= 500 || status == 408 || status == 429) {
            long seconds = retryAfter != null && retryAfter.matches("[0-9]{1,9}") ? Long.parseLong(retryAfter) : 0;
            return (status >= 500 ? Outcome.unknown(problem) : Outcome.retry(problem))
                    .after(Duration.ofSeconds(Math.min(seconds, MAX_PAUSE.toSeconds())));
        }
        return Outcome.refused(status / 100 == 3 ? problem + ", and redirects are not followed" : problem);
    }

    private static Future<String> readStart(HttpClientResponse response) {
        Promise<String> text = Promise.promise();
        Buffer body = Buffer.buffer();
        response.exceptionHandler(text::tryFail);
        response.endHandler(ended -> text.tryComplete(body.toString(UTF_8)));
        response.handler(chunk -> {
            if (body.length() < MAX_REPLY_BYTES) {
                body.appendBuffer(chunk);
            } else {
                text.tryComplete(body.toString(UTF_8));
            }
        });
        return text.future();
    }

    private static <T> Uni<T> await(Supplier<Future<T>> work) {
        return Uni.createFrom().completionStage(() -> work.get().toCompletionStage());
    }
}
