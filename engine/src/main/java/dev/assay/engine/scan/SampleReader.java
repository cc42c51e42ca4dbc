package dev.assay.engine.scan;

import dev.assay.engine.source.Session;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Turns a result into a sample, and stops at the caps on rows and bytes. */
final class SampleReader implements Session.RowVisitor {
    private static final Set<Integer> BINARY_TYPES =
            Set.of(Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB);

    /** Says which of a result's columns to hide. */
    @FunctionalInterface
    interface Mask {
        boolean hides(String label, int jdbcType);
    }

    private record Field(int position, String label, boolean hidden, boolean binary) {}

    private final int maxRows;
    private final SampleBudget budget;
    private final Predicate<String> shown;
    private final Mask mask;
    private final List<Field> fields = new ArrayList<>();
    private final List<List<@Nullable String>> rows = new ArrayList<>();
    private int bytes;
    private long heldBytes;
    private boolean truncated;

    SampleReader(int maxRows, SampleBudget budget, Predicate<String> shown, Mask mask) {
        this.maxRows = maxRows;
        this.budget = budget;
        this.shown = shown;
        this.mask = mask;
    }

    @Override
    public boolean visit(ResultSet row) throws SQLException {
        if (truncated) {
            return false;
        }
        if (rows.isEmpty()) {
            describe(row.getMetaData());
        }
        List<@Nullable String> values = new ArrayList<>();
        for (Field field : fields) {
            String value = field.hidden() ? Sample.MASK : text(row, field);
            values.add(value);
            bytes += 1 + (value == null ? 0 : value.getBytes(StandardCharsets.UTF_8).length);
        }
        long needed = bytes + (rows.size() + 1L) * fields.size() * SampleBudget.BYTES_PER_VALUE;
        truncated = rows.size() == maxRows || bytes > Sample.MAX_BYTES || (!rows.isEmpty() && needed > budget.share());
        if (!truncated) {
            budget.spend(needed - heldBytes);
            heldBytes = needed;
            rows.add(Collections.unmodifiableList(values));
        }
        // One more call is asked for, since a result that is read to its end keeps its connection.
        return true;
    }

    Sample sample() {
        return new Sample(fields.stream().map(Field::label).toList(), rows, truncated);
    }

    private void describe(ResultSetMetaData shape) throws SQLException {
        for (int position = 1; position <= shape.getColumnCount(); position++) {
            String label = budget.label(shape.getColumnLabel(position));
            int type = shape.getColumnType(position);
            if (shown.test(label)) {
                fields.add(new Field(position, label, mask.hides(label, type), BINARY_TYPES.contains(type)));
            }
        }
    }

    private static @Nullable String text(ResultSet row, Field field) throws SQLException {
        if (!field.binary()) {
            String text = row.getString(field.position());
            return text == null ? null : cut(text);
        }
        byte[] data = row.getBytes(field.position());
        return data == null
                ? null
                : cut("0x" + HexFormat.of().formatHex(data, 0, Math.min(data.length, Sample.MAX_VALUE_LENGTH)));
    }

    private static String cut(String text) {
        return text.codePointCount(0, text.length()) <= Sample.MAX_VALUE_LENGTH
                ? text
                : text.substring(0, text.offsetByCodePoints(0, Sample.MAX_VALUE_LENGTH)) + "…";
    }
}
