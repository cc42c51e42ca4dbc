package dev.assay.e2e;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

/** Requests to an installation's own ports. */
record Http(HttpClient client) {
    static final Http PLAIN = new Http(
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build());

    HttpResponse<String> get(String address, String token) {
        return send("GET", address, token, "");
    }

    /** An empty token sends none. */
    HttpResponse<String> send(String verb, String address, String token, String json) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(address))
                .timeout(Duration.ofMinutes(1))
                .header("Content-Type", "application/json")
                .method(verb, HttpRequest.BodyPublishers.ofString(json));
        if (!token.isEmpty()) {
            request.header("Authorization", "Bearer " + token);
        }
        try {
            return client.send(request.build(), HttpResponse.BodyHandlers.ofString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
