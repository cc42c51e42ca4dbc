package dev.assay.engine.profile;

import dev.assay.engine.catalog.Column;
import dev.assay.engine.dialect.ColumnKind;
import dev.assay.engine.dialect.Dialect;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A column's values in the one shape that can be compared and grouped on every engine: a number or a short text. */
final class Values {
    /** A longer value is shown cut, and ends in {@link #ELLIPSIS}. */
    private static final int MAX_SHOWN_LENGTH = 60;

    static final String ELLIPSIS = "…";
    static final int COMPARED_LENGTH = 255;

    private Values() {}

    /** Times become seconds since 1970. */
    static String sql(Dialect dialect, Column column) {
        String name = dialect.quote(column.name());
        String text = dialect.asText(name, column.type());
        return switch (column.kind()) {
            case INTEGER, FLOAT -> name;
            case DECIMAL -> dialect.summable(name, column.type());
            case DATE, TIMESTAMP, INSTANT -> dialect.epochSeconds(name, column.kind());
            case TEXT -> dialect.prefix(text, COMPARED_LENGTH);
            case BINARY -> dialect.prefix(name, COMPARED_LENGTH);
            // MySQL casts bytes that are no text to NULL.
            case BOOLEAN, OTHER ->
                "CASE WHEN %s IS NOT NULL THEN COALESCE(%s, '?') END"
                        .formatted(name, dialect.prefix(text, COMPARED_LENGTH));
        };
    }

    /** What the server gave for {@link #sql}, for people to read. */
    static String text(String value, ColumnKind kind) {
        if (kind.isTemporal()) {
            return number(value).flatMap(seconds -> time(seconds, kind)).orElse(value);
        }
        return kind.isNumeric() || value.codePointCount(0, value.length()) <= MAX_SHOWN_LENGTH
                ? value
                : value.substring(0, value.offsetByCodePoints(0, MAX_SHOWN_LENGTH)) + ELLIPSIS;
    }

    /** Empty for NULL, NaN and the infinities. */
    static Optional<BigDecimal> number(@Nullable String value) {
        try {
            return Optional.ofNullable(value).map(BigDecimal::new);
        } catch (NumberFormatException e) {
            return Optional.empty();
        }
    }

    private static Optional<String> time(BigDecimal seconds, ColumnKind kind) {
        try {
            LocalDateTime time = LocalDateTime.ofInstant(
                    Instant.ofEpochMilli(seconds.movePointRight(3).longValue()), ZoneOffset.UTC);
            DateTimeFormatter format =
                    kind == ColumnKind.DATE ? DateTimeFormatter.ISO_LOCAL_DATE : DateTimeFormatter.ISO_LOCAL_DATE_TIME;
            return Optional.of(format.format(time) + (kind == ColumnKind.INSTANT ? "Z" : ""));
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }
}
