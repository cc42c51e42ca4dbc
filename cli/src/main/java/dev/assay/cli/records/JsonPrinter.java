package dev.assay.cli.records;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One JSON array, in which every record has every field. */
final class JsonPrinter implements Printer {
    /** Fields that a list never fills, or that serve only an update. */
    private static final Set<String> HIDDEN = Set.of("password", "detail", "warnings", "etag", "timeline");

    private final JsonGenerator json;

    JsonPrinter(PrintWriter out) throws IOException {
        DefaultPrettyPrinter layout = new DefaultPrettyPrinter(Separators.createDefaultInstance()
                .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                .withArrayEmptySeparator(""));
        layout.indentArraysWith(DefaultIndenter.SYSTEM_LINEFEED_INSTANCE);
        json = new JsonFactory().createGenerator(out).setPrettyPrinter(layout);
        json.writeStartArray();
    }

    @Override
    public void print(List<? extends Message> page) throws IOException {
        for (Message record : page) {
            write(record);
        }
    }

    @Override
    public void finish() throws IOException {
        json.writeEndArray();
        json.writeRaw('\n');
        json.flush();
    }

    private void write(@Nullable Object value) throws IOException {
        if (value instanceof Message record) {
            json.writeStartObject();
            for (FieldDescriptor field : record.getDescriptorForType().getFields()) {
                if (!HIDDEN.contains(field.getName())) {
                    json.writeFieldName(field.getName());
                    write(Values.of(record, field));
                }
            }
            json.writeEndObject();
        } else if (value instanceof List<?> items) {
            json.writeStartArray();
            for (Object item : items) {
                write(item);
            }
            json.writeEndArray();
        } else {
            json.writeObject(value);
        }
    }
}
