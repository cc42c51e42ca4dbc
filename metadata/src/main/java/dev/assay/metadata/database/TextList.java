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
    @Override
    public String convertToDatabaseColumn(List<String> texts) {
        return new JsonArray(texts).encode();
    }

    @Override
    public List<String> convertToEntityAttribute(String json) {
        return new JsonArray(json).stream().map(String.class::cast).toList();
    }
}
