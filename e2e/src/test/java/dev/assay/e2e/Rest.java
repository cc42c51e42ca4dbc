package dev.assay.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.util.List;
import java.util.UUID;

/** An installation's REST API. */
record Rest(Installation installation) {
    /** A line of the BFF's table of routes. */
    record Route(String verb, String path, String service, String method) {
        static List<Route> all() throws IOException {
            return Files.readAllLines(Command.ROOT.resolve("ui-bff/src/main/resources/routes.txt")).stream()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .map(line -> line.split("\\s+"))
                    .map(words -> new Route(words[0], words[1], words[2].split("\\.")[0], words[2].split("\\.")[1]))
                    .toList();
        }

        String pathWith(String value) {
            return path.replaceAll("\\{\\w+}", value);
        }
    }

    HttpResponse<String> send(String verb, String path, String token, String json) {
        return Http.PLAIN.send(verb, installation.url() + "/api/v1" + path, token, json);
    }

    HttpResponse<String> asAdmin(String verb, String path, String json) {
        return send(verb, path, installation.read("admin.token"), json);
    }

    /** Makes a user, and returns the token of their sign-in. */
    String signInNewUser(String role, String password) {
        String name = "user-" + UUID.randomUUID();
        String credentials = "{\"name\": \"%s\", \"password\": \"%s\"".formatted(name, password);
        json(asAdmin("POST", "/users", credentials + ", \"role\": \"" + role + "\"}"));
        String cookie = send("POST", "/session", "", credentials + "}")
                .headers()
                .firstValue("Set-Cookie")
                .orElseThrow();
        return cookie.substring(cookie.indexOf('=') + 1, cookie.indexOf(';'));
    }

    static JsonNode json(HttpResponse<String> reply) {
        assertThat(reply.statusCode()).as(reply.body()).isEqualTo(200);
        try {
            return new ObjectMapper().readTree(reply.body());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
