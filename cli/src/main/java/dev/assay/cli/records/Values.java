package dev.assay.cli.records;

import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Duration;
import com.google.protobuf.Message;
import com.google.protobuf.Timestamp;
import dev.assay.engine.check.Durations;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A record's fields as users see them. Protobuf's own JSON has upper-case enums, and quotes its long numbers. */
final class Values {
    private Values() {}

    /** Text, a number, a boolean, a message, a list of such, or null for a field that has no value. */
    static @Nullable Object of(Message record, FieldDescriptor field) {
        if (field.isRepeated()) {
            return ((List<?>) record.getField(field))
                    .stream().map(Values::plain).toList();
        }
        return field.hasPresence() && !record.hasField(field) ? null : plain(record.getField(field));
    }

    private static @Nullable Object plain(Object value) {
        if (value instanceof EnumValueDescriptor constant) {
            String name = constant.getName().toLowerCase(Locale.ROOT);
            String prefix = constant.getType().getName().toLowerCase(Locale.ROOT) + "_";
            return constant.getNumber() == 0 ? null : name.substring(name.startsWith(prefix) ? prefix.length() : 0);
        }
        if (value instanceof Timestamp time) {
            return Instant.ofEpochSecond(time.getSeconds(), time.getNanos()).toString();
        }
        if (value instanceof Duration length) {
            return Durations.text(java.time.Duration.ofSeconds(length.getSeconds()));
        }
        if (value instanceof Double number) {
            return Double.isFinite(number) ? decimal(number) : null;
        }
        return value;
    }

    /** A count has no {@code .0} and no exponent. */
    private static BigDecimal decimal(double number) {
        boolean whole = number == Math.rint(number) && Math.abs(number) < 1e15;
        return whole ? BigDecimal.valueOf((long) number) : BigDecimal.valueOf(number);
    }
}
