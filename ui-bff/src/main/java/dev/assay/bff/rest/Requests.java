package dev.assay.bff.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.FieldMask;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import com.google.protobuf.util.FieldMaskUtil;
import com.google.protobuf.util.JsonFormat;
import dev.assay.bff.http.Refusal;
import io.vertx.core.buffer.Buffer;
import io.vertx.ext.web.RoutingContext;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads an HTTP request's body, query and path into a gRPC request. */
public final class Requests {
    static final String ALLOW_MISSING = "allow_missing";
    private static final int DEEPEST_NESTING = 32;
    private static final int LONGEST_CAUSE = 200;

    private Requests() {}

    static Message read(Route route, RoutingContext context) {
        Descriptor type = route.method().getInputType();
        Message.Builder request =
                route.body().equals("*") ? body(type, context).toBuilder() : DynamicMessage.newBuilder(type);
        route.bodyField().ifPresent(field -> request.setField(field, body(field.getMessageType(), context)));
        List<FieldDescriptor> allowed = route.queryFields();
        for (Map.Entry<String, String> parameter : context.queryParams()) {
            String name = parameter.getKey();
            if (name.equals(ALLOW_MISSING) && route.verb().equals("GET")) {
                continue;
            }
            FieldDescriptor field = type.findFieldByName(name);
            if (field == null || !allowed.contains(field)) {
                throw Refusal.invalid(
                        name,
                        "No such parameter. This route takes "
                                + allowed.stream().map(FieldDescriptor::getName).toList());
            }
            set(request, field, parameter.getValue());
        }
        for (FieldDescriptor field : route.pathFields()) {
            set(request, field, context.pathParam(field.getName()));
        }
        return request.build();
    }

    /** Reads the body as JSON of the given type. */
    public static Message body(Descriptor type, RoutingContext context) {
        Message.Builder message = DynamicMessage.newBuilder(type);
        String json = decode(context.body().buffer());
        if (!json.isBlank()) {
            refuseDeepNesting(json);
            try {
                JsonFormat.parser().merge(json, message);
            } catch (InvalidProtocolBufferException e) {
                String cause = Objects.toString(e.getMessage(), "")
                        .lines()
                        .findFirst()
                        .orElse("")
                        .replaceAll("[\\w.]{1,100}Exception: ", "");
                throw Refusal.invalid(
                        "",
                        "The body is not JSON for a " + type.getName() + ": "
                                + cause.substring(0, Math.min(cause.length(), LONGEST_CAUSE)));
            }
        }
        return message.build();
    }

    public static void set(Message.Builder request, FieldDescriptor field, String text) {
        if (field.isRepeated()) {
            request.addRepeatedField(field, value(field, text));
        } else {
            request.setField(field, value(field, text));
        }
    }

    private static String decode(@Nullable Buffer body) {
        try {
            return body == null
                    ? ""
                    : UTF_8.newDecoder()
                            .decode(ByteBuffer.wrap(body.getBytes()))
                            .toString();
        } catch (CharacterCodingException e) {
            throw Refusal.invalid("", "The body is not UTF-8");
        }
    }

    // The parser prints a value that it did not expect, and would overflow the stack on a deep one.
    private static void refuseDeepNesting(String json) {
        int depth = 0;
        boolean inText = false;
        boolean escaped = false;
        for (int index = 0; index < json.length(); index++) {
            char character = json.charAt(index);
            if (inText) {
                inText = escaped || character != '"';
                escaped = !escaped && character == '\\';
            } else if (character == '"') {
                inText = true;
            } else if (character == ']' || character == '}') {
                depth--;
            } else if ((character == '[' || character == '{') && ++depth > DEEPEST_NESTING) {
                throw Refusal.invalid("", "The body is nested more than " + DEEPEST_NESTING + " deep");
            }
        }
    }

    private static Object value(FieldDescriptor field, String text) {
        try {
            return switch (field.getJavaType()) {
                case STRING -> text;
                case INT -> Integer.valueOf(text);
                case LONG -> Long.valueOf(text);
                case BOOLEAN -> flag(field.getName(), text);
                case ENUM -> choice(field, text);
                case MESSAGE, FLOAT, DOUBLE, BYTE_STRING -> mask(field, text);
            };
        } catch (NumberFormatException e) {
            throw Refusal.invalid(field.getName(), "Must be a whole number");
        }
    }

    static boolean flag(String name, String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true" -> true;
            case "false" -> false;
            default -> throw Refusal.invalid(name, "Must be true or false");
        };
    }

    private static EnumValueDescriptor choice(FieldDescriptor field, String text) {
        List<EnumValueDescriptor> choices = field.getEnumType().getValues();
        return choices.stream()
                .filter(choice -> choice.getName().equalsIgnoreCase(text))
                .findFirst()
                .orElseThrow(() -> Refusal.invalid(
                        field.getName(),
                        "Must be one of "
                                + choices.stream()
                                        .skip(1)
                                        .map(EnumValueDescriptor::getName)
                                        .toList()));
    }

    private static FieldMask mask(FieldDescriptor field, String text) {
        if (!field.getName().equals("update_mask")) {
            throw new IllegalStateException(field.getFullName() + " cannot be a parameter; give its route a body");
        }
        return FieldMaskUtil.fromJsonString(text);
    }
}
