package dev.assay.cli.records;

import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import com.google.protobuf.Timestamp;
import dev.assay.engine.check.Durations;
import dev.assay.v1.Result;
import dev.assay.v1.Unit;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Aligned columns, named by their fields. A column {@code a.b} is the field {@code b} of the message {@code a}. */
final class TablePrinter implements Printer {
    private final PrintWriter out;
    private final List<String> columns;
    private final int[] widths;
    private boolean started;

    TablePrinter(PrintWriter out, List<String> columns) {
        this.out = out;
        this.columns = columns;
        this.widths = new int[columns.size()];
    }

    @Override
    public void print(List<? extends Message> page) {
        List<List<String>> rows = new ArrayList<>();
        if (!started) {
            rows.add(columns.stream()
                    .map(column -> column.substring(column.indexOf('.') + 1).toUpperCase(Locale.ROOT))
                    .toList());
            started = true;
        }
        for (Message record : page) {
            rows.add(columns.stream()
                    .map(column -> Terminal.oneLine(cell(record, column)))
                    .toList());
        }
        for (List<String> row : rows) {
            for (int index = 0; index < widths.length; index++) {
                widths[index] = Math.max(widths[index], Terminal.width(row.get(index)));
            }
        }
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int index = 0; index < widths.length; index++) {
                line.append(row.get(index)).append(" ".repeat(widths[index] - Terminal.width(row.get(index)) + 2));
            }
            out.println(line.toString().stripTrailing());
        }
    }

    @Override
    public void finish() {
        out.flush();
    }

    private static String cell(Message record, String column) {
        String[] path = column.split("\\.", 2);
        FieldDescriptor field = record.getDescriptorForType().findFieldByName(path[0]);
        Object value = Values.of(record, field);
        if (value == null) {
            return "";
        }
        if (value instanceof Message inner) {
            return cell(inner, path[1]);
        }
        if (value instanceof List<?> items) {
            return items.stream().map(String::valueOf).collect(Collectors.joining(","));
        }
        if (record.getField(field) instanceof Timestamp time) {
            return Instant.ofEpochSecond(time.getSeconds()).toString();
        }
        if (record instanceof Result result && column.equals("result_value")) {
            if (result.getUnit() == Unit.UNIT_MILLISECONDS) {
                return Durations.text(Duration.ofMillis((long) result.getResultValue()));
            }
            return value + (result.getUnit() == Unit.UNIT_PERCENT ? "%" : "");
        }
        return value.toString();
    }
}
