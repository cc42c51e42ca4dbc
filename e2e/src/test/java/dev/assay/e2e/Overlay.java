package dev.assay.e2e;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.assay.e2e.faults.Host;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A rendered overlay, with what a kubelet would give its pods.
 *
 * @param supplied the Secrets and ConfigMaps that an operator creates, by name and key
 */
record Overlay(List<JsonNode> objects, Map<String, Map<String, String>> supplied) {
    static Overlay render(String name, Map<String, Map<String, String>> supplied) throws IOException {
        String folder = Command.ROOT.resolve("k8s/overlays/" + name).toString();
        String yaml = Command.run(Map.of(), Host.provide(Command.ROOT, "kustomize"), "build", folder)
                .expect(0)
                .out();
        return new Overlay(
                new YAMLMapper()
                        .readerFor(JsonNode.class)
                        .<JsonNode>readValues(yaml)
                        .readAll(),
                supplied);
    }

    JsonNode object(String kind, String name) {
        return objects.stream()
                .filter(object -> object.path("kind").asText().equals(kind)
                        && object.at("/metadata/name").asText().equals(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError("The overlay has no " + kind + " named " + name));
    }

    JsonNode pod(String service) {
        return object("Deployment", "assay-" + service).requiredAt("/spec/template/spec");
    }

    JsonNode container(String service) {
        return pod(service).requiredAt("/containers/0");
    }

    Map<String, String> environment(String service, String podName) {
        Map<String, String> environment = new TreeMap<>();
        for (JsonNode source : container(service).path("envFrom")) {
            object("ConfigMap", source.requiredAt("/configMapRef/name").asText())
                    .required("data")
                    .properties()
                    .forEach(entry ->
                            environment.put(entry.getKey(), entry.getValue().asText()));
        }
        for (JsonNode variable : container(service).path("env")) {
            String name = variable.required("name").asText();
            JsonNode secret = variable.at("/valueFrom/secretKeyRef");
            if (variable.has("value")) {
                environment.put(name, variable.get("value").asText());
            } else if (variable.at("/valueFrom/fieldRef/fieldPath").asText().equals("metadata.name")) {
                environment.put(name, podName);
            } else if (!secret.path("optional").asBoolean() || has(secret)) {
                environment.put(
                        name,
                        value(secret.required("name"), secret.required("key").asText()));
            }
        }
        return environment;
    }

    /** The content of each file that is mounted into the service's container, by its path there. */
    Map<String, String> files(String service) {
        Map<String, String> folders = new TreeMap<>();
        container(service)
                .path("volumeMounts")
                .forEach(mount -> folders.put(
                        mount.path("name").asText(), mount.path("mountPath").asText()));
        Map<String, String> files = new TreeMap<>();
        for (JsonNode volume : pod(service).path("volumes")) {
            String folder = folders.get(volume.path("name").asText()) + "/";
            JsonNode source = volume.has("secret") ? volume.at("/secret/secretName") : volume.at("/configMap/name");
            JsonNode items = volume.findPath("items");
            for (JsonNode item : items) {
                files.put(
                        folder + item.path("path").asText(),
                        value(source, item.path("key").asText()));
            }
            if (items.isMissingNode()) {
                entries(source).forEach((key, content) -> files.put(folder + key, content));
            }
        }
        return files;
    }

    private boolean has(JsonNode reference) {
        return entries(reference.path("name")).containsKey(reference.path("key").asText());
    }

    private String value(JsonNode source, String key) {
        String value = entries(source).get(key);
        if (value == null) {
            throw new AssertionError("A pod needs the key " + key + " of " + source);
        }
        return value;
    }

    private Map<String, String> entries(JsonNode source) {
        return supplied.getOrDefault(source.asText(), Map.of());
    }
}
