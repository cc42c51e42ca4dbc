package dev.assay.metadata.catalog;

import dev.assay.v1.Column;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import jakarta.persistence.AttributeConverter;
import jakarta.persistence.Converter;
import java.util.List;
import java.util.stream.IntStream;
import org.hibernate.annotations.Immutable;

/** Stores a table's columns as a JSON array. */
@Converter
@Immutable
public class ColumnList implements AttributeConverter<List<Column>, String> {
    @Override
    public String convertToDatabaseColumn(List<Column> columns) {
        return new JsonArray(columns.stream().map(ColumnList::write).toList()).encode();
    }

    @Override
    public List<Column> convertToEntityAttribute(String json) {
        JsonArray array = new JsonArray(json);
        return IntStream.range(0, array.size())
                .mapToObj(array::getJsonObject)
                .map(ColumnList::read)
                .toList();
    }

    private static JsonObject write(Column column) {
        return new JsonObject()
                .put("name", column.getName())
                .put("type", column.getDataType())
                .put("kind", column.getKindValue())
                .put("nullable", column.getIsNullable());
    }

    private static Column read(JsonObject json) {
        return Column.newBuilder()
                .setName(json.getString("name"))
                .setDataType(json.getString("type"))
                .setKindValue(json.getInteger("kind"))
                .setIsNullable(json.getBoolean("nullable"))
                .build();
    }
}
