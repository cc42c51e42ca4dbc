package dev.assay.metadata.database;

import io.vertx.core.json.JsonArray;
import jakarta.persistence.AttributeConverter;
import jakarta.persistence.Converter;
import java.util.List;
import org.hibernate.annotations.Immutable;

/** Stores a list of texts as a JSON array. Lists are replaced, never changed in place. */
@Converter
@Immutable
public class TextList implements AttributeConverter<List<String>, String> {
    private static final String EMPTY = "[]";

    @Override
    public String convertToDatabaseColumn(List<String> texts) {
        return texts.isEmpty() ? EMPTY : new JsonArray(texts).encode();
    }

    @Override
    public List<String> convertToEntityAttribute(String json) {
        return json.equals(EMPTY)
                ? List.of()
                : new JsonArray(json).stream().map(String.class::cast).toList();
    }
}
