package dev.assay.metadata.database;

import static java.util.Objects.requireNonNull;

import io.vertx.core.buffer.Buffer;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One row that {@link Bulk} has read. Each call takes the next column. */
public final class Columns {
    private static final TextList LISTS = new TextList();

    private final @Nullable Object[] values;
    private int next;

    Columns(@Nullable Object[] values) {
        this.values = values;
    }

    /** Whether the next column is NULL. If so, it is taken. */
    public boolean skipNull() {
        boolean isNull = values[next] == null;
        next += isNull ? 1 : 0;
        return isNull;
    }

    public long nextLong() {
        return ((Number) take()).longValue();
    }

    public int nextInt() {
        return ((Number) take()).intValue();
    }

    public boolean nextBoolean() {
        Object value = take();
        return value instanceof Boolean flag ? flag : ((Number) value).intValue() != 0;
    }

    public String nextText() {
        return (String) take();
    }

    public List<String> nextTexts() {
        return LISTS.convertToEntityAttribute(nextText());
    }

    public Instant nextInstant() {
        return ((LocalDateTime) take()).toInstant(ZoneOffset.UTC);
    }

    public byte[] nextBytes() {
        return ((Buffer) take()).getBytes();
    }

    private Object take() {
        return requireNonNull(values[next++]);
    }
}
