package dev.assay.e2e;

import static dev.assay.e2e.Installation.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.assay.e2e.faults.Host;
import dev.assay.e2e.faults.Node;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A service's process, with its manifest's environment, files and memory limit, and the Dockerfile's command. */
record Pod(Node node, JsonNode container, Path log, Http http) implements AutoCloseable {
    /** {@code standIns} replace or add variables. The address to listen on, and the folder of files, stand in too. */
    static Pod start(Overlay overlay, String service, int port, Map<String, String> standIns, Path folder, Http http)
            throws IOException {
        String name = service + "-" + port;
        JsonNode container = overlay.container(service);
        Map<String, String> environment = overlay.environment(service, name);
        assertThat(overlay.pod(service).path("enableServiceLinks").asBoolean(true))
                .isFalse();
        assertThat(environment)
                .containsEntry("ASSAY_BIND", "0.0.0.0")
                .containsEntry(
                        "ASSAY_PORT", container.at("/ports/0/containerPort").asText());
        for (Map.Entry<String, String> file : overlay.files(service).entrySet()) {
            Path copy = folder.resolve(name + file.getKey());
            Files.createDirectories(copy.getParent());
            Files.writeString(copy, file.getValue());
            environment.replaceAll((variable, value) -> value.equals(file.getKey()) ? copy.toString() : value);
        }
        environment.putAll(Map.of("ASSAY_BIND", "127.0.0.1", "ASSAY_PORT", Integer.toString(port)));
        environment.putAll(standIns);
        Node node = new Node(name, port, folder, command(service, container), environment);
        return new Pod(node, container, folder.resolve(name + ".log"), http);
    }

    /** The status that the kubelet would get for {@code livenessProbe} or another, or 0 if none. */
    int probe(String probe) {
        JsonNode request = container.required(probe).required("httpGet");
        assertThat(request.required("port")).isEqualTo(container.at("/ports/0/name"));
        try {
            return http.get(origin(request) + request.required("path").asText(), "")
                    .statusCode();
        } catch (UncheckedIOException e) {
            return 0;
        }
    }

    void awaitProbe(String probe, int status) {
        await().pollInterval(Duration.ofMillis(200)).until(() -> !node.isAlive() || probe(probe) == status);
        assertThat(node.isAlive()).as("alive after:%n%s", output()).isTrue();
    }

    void awaitReady() {
        List.of("startupProbe", "livenessProbe", "readinessProbe").forEach(probe -> awaitProbe(probe, 200));
    }

    String get(String path, String token) {
        return http.get(origin(container.at("/readinessProbe/httpGet")) + path, token)
                .body();
    }

    String address() {
        return "127.0.0.1:" + node.port();
    }

    String output() {
        try {
            return Files.readString(log);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        node.close();
    }

    private String origin(JsonNode request) {
        return request.path("scheme").asText("HTTP").toLowerCase(Locale.ROOT) + "://" + address();
    }

    private static List<String> command(String service, JsonNode container) throws IOException {
        String dockerfile =
                Files.readString(Command.ROOT.resolve(Build.IS_NATIVE ? "Dockerfile.native" : "Dockerfile"));
        String limit = "-XX:MaxRAM="
                + container.at("/resources/limits/memory").asText().replace("i", "");
        String module = service.equals("web") ? "ui-bff" : service + "-svc";
        // The quick compiler alone keeps the test short.
        List<String> command = new ArrayList<>(
                Build.IS_NATIVE
                        ? List.of(Build.executable(module), limit)
                        : List.of(Host.javaTool("java"), limit, "-XX:TieredStopAtLevel=1"));
        new ObjectMapper()
                .readTree(dockerfile.replaceFirst("(?s).*\nENTRYPOINT", ""))
                .valueStream()
                .skip(1)
                .map(word -> word.asText().replace("/app", Command.ROOT + "/" + module + "/target/quarkus-app"))
                .forEach(command::add);
        return command;
    }
}
