package dev.assay.metadata.template;

import dev.assay.v1.TemplateParameter;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import jakarta.persistence.AttributeConverter;
import jakarta.persistence.Converter;
import java.util.List;
import java.util.stream.IntStream;
import org.hibernate.annotations.Immutable;

/** Stores a template's parameters as a JSON array. */
@Converter
@Immutable
public class ParameterList implements AttributeConverter<List<TemplateParameter>, String> {
    @Override
    public String convertToDatabaseColumn(List<TemplateParameter> parameters) {
        return new JsonArray(parameters.stream()
                        .map(parameter -> JsonObject.of("name", parameter.getName(), "kind", parameter.getKindValue()))
                        .toList())
                .encode();
    }

    @Override
    public List<TemplateParameter> convertToEntityAttribute(String json) {
        JsonArray array = new JsonArray(json);
        return IntStream.range(0, array.size())
                .mapToObj(array::getJsonObject)
                .map(parameter -> TemplateParameter.newBuilder()
                        .setName(parameter.getString("name"))
                        .setKindValue(parameter.getInteger("kind"))
                        .build())
                .toList();
    }
}
