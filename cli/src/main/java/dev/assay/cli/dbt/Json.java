package dev.assay.cli.dbt;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One small part of a large JSON file. What is absent, null or of another shape reads as empty.
 *
 * @param value a map or a list of further parts, a text, a {@link Numeral} or a boolean
 */
record Json(@Nullable Object value) {
    static final Json NULL = new Json(null);

    private static final int MAX_VALUES = 1_000_000;

    /** A number, as it was written. */
    record Numeral(String text) {}

    /** Reads the value at the parser's token. If it is an object, only the {@code wanted} keys take memory. */
    static Json read(JsonParser parser, Predicate<String> wanted) throws IOException {
        return new Reader(parser).read(wanted);
    }

    Json get(String key) {
        return value instanceof Map<?, ?> map && map.get(key) instanceof Json found ? found : NULL;
    }

    Json or(Json other) {
        return value == null ? other : this;
    }

    List<Json> items() {
        return value instanceof List<?> list
                ? list.stream().map(Json.class::cast).toList()
                : List.of();
    }

    List<String> keys() {
        return value instanceof Map<?, ?> map
                ? map.keySet().stream().map(String.class::cast).toList()
                : List.of();
    }

    /** A text, or a number's digits. */
    String text() {
        if (value instanceof Numeral number) {
            return number.text();
        }
        return value instanceof String text ? text : "";
    }

    boolean isFalse() {
        return value instanceof Boolean flag && !flag;
    }

    private static final class Reader {
        private final JsonParser parser;
        private int count;

        Reader(JsonParser parser) {
            this.parser = parser;
        }

        Json read(Predicate<String> wanted) throws IOException {
            if (++count > MAX_VALUES) {
                throw new JsonParseException(parser, "One entry has more than " + MAX_VALUES + " values");
            }
            JsonToken token = parser.currentToken();
            if (token == JsonToken.START_OBJECT) {
                return object(wanted);
            } else if (token == JsonToken.START_ARRAY) {
                List<Json> items = new ArrayList<>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    items.add(read(key -> true));
                }
                return new Json(items);
            } else if (token.isNumeric()) {
                return new Json(new Numeral(parser.getText()));
            } else if (token.isBoolean()) {
                return new Json(token == JsonToken.VALUE_TRUE);
            }
            return token == JsonToken.VALUE_STRING ? new Json(parser.getText()) : NULL;
        }

        private Json object(Predicate<String> wanted) throws IOException {
            Map<String, Json> fields = new HashMap<>();
            while (parser.nextToken() == JsonToken.FIELD_NAME) {
                String key = parser.currentName();
                parser.nextToken();
                if (wanted.test(key)) {
                    fields.put(key, read(inner -> true));
                } else {
                    parser.skipChildren();
                }
            }
            return new Json(fields);
        }
    }
}
