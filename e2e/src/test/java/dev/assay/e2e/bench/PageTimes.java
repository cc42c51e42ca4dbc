package dev.assay.e2e.bench;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;

/** Opens each view as a browser does: all its calls at once, timed until the last has been read. */
final class PageTimes {
    static final double TARGET_MILLISECONDS = 300;
    private static final int WARM_UP_ROUNDS = 10;

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Map<String, List<Double>> milliseconds = new LinkedHashMap<>();
    private final String api;
    private final String token;

    PageTimes(String api, String token) {
        this.api = api;
        this.token = token;
    }

    void measure(int rounds) {
        Random random = new Random(1);
        for (int round = -WARM_UP_ROUNDS; round < rounds; round++) {
            for (View view : View.all(random)) {
                double time = open(view);
                if (round >= 0) {
                    milliseconds
                            .computeIfAbsent(view.name(), name -> new ArrayList<>())
                            .add(time);
                }
            }
        }
    }

    boolean meetTarget() {
        return milliseconds.values().stream().allMatch(times -> percentile(times, 95) < TARGET_MILLISECONDS);
    }

    String table() {
        StringBuilder table = new StringBuilder("| View | p50, ms | p95, ms | Slowest, ms |\n|---|--:|--:|--:|\n");
        milliseconds.forEach((name, times) -> table.append(String.format(
                Locale.ROOT,
                "| %s | %.0f | %.0f | %.0f |\n",
                name,
                percentile(times, 50),
                percentile(times, 95),
                percentile(times, 100))));
        return table.toString();
    }

    private double open(View view) {
        long start = System.nanoTime();
        List<HttpResponse<String>> replies = view.calls().stream().map(this::get).toList().stream()
                .map(CompletableFuture::join)
                .toList();
        double time = (System.nanoTime() - start) / 1e6;
        // A refusal or an empty list would be quick, and would prove nothing.
        if (replies.stream().anyMatch(reply -> reply.statusCode() != 200)
                || replies.stream()
                        .anyMatch(reply -> !reply.uri().getPath().endsWith("/backfills")
                                && !reply.body().matches("(?s).*\"(id|name|dataset_name)\".*"))) {
            throw new IllegalStateException(view + " was answered with "
                    + replies.stream()
                            .map(reply -> reply.statusCode() + " " + reply.body())
                            .toList());
        }
        return time;
    }

    private CompletableFuture<HttpResponse<String>> get(String call) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(api + call))
                .header("Authorization", "Bearer " + token)
                .timeout(Duration.ofMinutes(1))
                .build();
        return client.sendAsync(request, HttpResponse.BodyHandlers.ofString());
    }

    private static double percentile(List<Double> times, int percent) {
        return times.stream().sorted().toList().get((times.size() * percent + 99) / 100 - 1);
    }
}
