package dev.assay.bff.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.MethodDescriptor;
import dev.assay.bff.master.Methods;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * One line of {@code routes.txt}.
 *
 * @param body the request's field that the body fills, {@code *} for the whole request, or empty for no body
 */
public record Route(String verb, String path, MethodDescriptor method, String body) {
    public static final String PREFIX = "/api/v1";

    public static List<Route> table() {
        try (InputStream in = Objects.requireNonNull(Route.class.getResourceAsStream("/routes.txt"))) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .map(line -> line.split("\\s+"))
                    .map(words ->
                            new Route(words[0], words[1], Methods.named(words[2]), words.length > 3 ? words[3] : ""))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Optional<FieldDescriptor> bodyField() {
        return Optional.ofNullable(method.getInputType().findFieldByName(body));
    }

    List<FieldDescriptor> pathFields() {
        return method.getInputType().getFields().stream()
                .filter(field -> path.contains("{" + field.getName() + "}"))
                .toList();
    }

    List<FieldDescriptor> queryFields() {
        if (body.equals("*")) {
            return List.of();
        }
        List<FieldDescriptor> inPath = pathFields();
        return method.getInputType().getFields().stream()
                .filter(field -> !inPath.contains(field) && !field.getName().equals(body))
                .toList();
    }
}
