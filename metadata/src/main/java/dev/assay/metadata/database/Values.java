package dev.assay.metadata.database;

import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * One row for {@link Bulk}, as SQL literals: preparing a statement with thousands of parameters costs more than running
 * it. Nothing is ever escaped. Text is quoted only if it is printable ASCII without a quote or a backslash, and is
 * otherwise written in hexadecimal, so it stays text under every SQL mode and character set.
 */
public final class Values {
    /** The time on the database's clock. */
    public static final Literal DATABASE_TIME = new Literal("UTC_TIMESTAMP(6)");

    private final String[] literals;
    private final int length;

    private Values(String[] literals, int length) {
        this.literals = literals;
        this.length = length;
    }

    public static Values of(@Nullable Object... values) {
        String[] literals = new String[values.length];
        int length = 2;
        for (int index = 0; index < values.length; index++) {
            literals[index] = toLiteral(values[index]);
            length += literals[index].length() + 1;
        }
        return new Values(literals, length);
    }

    public static Literal once(@Nullable Object value) {
        return new Literal(toLiteral(value));
    }

    String literal(int column) {
        return literals[column];
    }

    int length() {
        return length;
    }

    StringBuilder appendTo(StringBuilder sql) {
        char separator = '(';
        for (String literal : literals) {
            sql.append(separator).append(literal);
            separator = ',';
        }
        return sql.append(')');
    }

    private static String toLiteral(@Nullable Object value) {
        if (value == null) {
            return "NULL";
        } else if (value instanceof Literal literal) {
            return literal.sql;
        } else if (value instanceof String text) {
            return isPlain(text) ? "'" + text + "'" : hexadecimal(text.getBytes(StandardCharsets.UTF_8));
        } else if (value instanceof Long || value instanceof Integer) {
            return value.toString();
        } else if (value instanceof Boolean flag) {
            return flag ? "1" : "0";
        } else if (value instanceof Enum<?> constant) {
            return "'" + constant.name() + "'";
        } else if (value instanceof Double number && Double.isFinite(number)) {
            return number.toString();
        } else if (value instanceof Instant time) {
            return "'" + LocalDateTime.ofInstant(time.truncatedTo(ChronoUnit.MICROS), ZoneOffset.UTC) + "'";
        } else if (value instanceof byte[] bytes) {
            return hexadecimal(bytes);
        }
        throw new IllegalArgumentException("SQL has no literal for this " + value.getClass());
    }

    private static boolean isPlain(String text) {
        for (int index = 0; index < text.length(); index++) {
            char character = text.charAt(index);
            if (character < ' ' || character > '~' || character == '\'' || character == '\\') {
                return false;
            }
        }
        return true;
    }

    private static String hexadecimal(byte[] bytes) {
        return "X'" + HexFormat.of().formatHex(bytes) + "'";
    }

    /** A value that has been written once, for many rows or for the text of a statement. */
    public static final class Literal {
        private final String sql;

        private Literal(String sql) {
            this.sql = sql;
        }

        @Override
        public String toString() {
            return sql;
        }
    }
}
