package dev.assay.bff.rest;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;

/** JSON schemas of messages, as protobuf's JSON mapping writes them. It collects those that are referred to. */
final class Schemas {
    private final JsonObject components = new JsonObject();

    JsonObject components() {
        return components;
    }

    JsonObject of(Descriptor message) {
        return switch (message.getFullName()) {
            case "google.protobuf.Timestamp" -> type("string").put("format", "date-time");
            case "google.protobuf.Duration" -> type("string").put("example", "600s");
            case "google.protobuf.FieldMask" -> type("string").put("description", "Field names, joined by commas");
            case "google.protobuf.Empty" -> type("object");
            default -> reference(message);
        };
    }

    JsonObject of(FieldDescriptor field) {
        if (field.isMapField()) {
            return type("object")
                    .put("additionalProperties", of(field.getMessageType().findFieldByName("value")));
        }
        JsonObject one = switch (field.getJavaType()) {
            case STRING -> type("string");
            case BYTE_STRING -> type("string").put("format", "byte");
            case INT -> type("integer").put("format", "int32");
            case LONG -> type("string").put("format", "int64");
            case FLOAT, DOUBLE -> type("number");
            case BOOLEAN -> type("boolean");
            case ENUM ->
                type("string")
                        .put(
                                "enum",
                                new JsonArray(field.getEnumType().getValues().stream()
                                        .map(EnumValueDescriptor::getName)
                                        .toList()));
            case MESSAGE -> of(field.getMessageType());
        };
        return field.isRepeated() ? type("array").put("items", one) : one;
    }

    private JsonObject reference(Descriptor message) {
        String name =
                message.getFullName().substring(message.getFile().getPackage().length() + 1);
        if (!components.containsKey(name)) {
            JsonObject properties = new JsonObject();
            components.put(name, type("object").put("properties", properties));
            message.getFields().forEach(field -> properties.put(field.getName(), of(field)));
        }
        return JsonObject.of("$ref", "#/components/schemas/" + name);
    }

    static JsonObject type(String name) {
        return JsonObject.of("type", name);
    }
}
