package dev.assay.engine.check;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The named shapes of text that {@code valid format}, {@code invalid format} and {@code missing format} accept. */
public enum Format {
    // The numeric formats come first, up to MONEY_COMMA.
    INTEGER,
    POSITIVE_INTEGER,
    NEGATIVE_INTEGER,
    DECIMAL,
    POSITIVE_DECIMAL,
    NEGATIVE_DECIMAL,
    DECIMAL_POINT,
    POSITIVE_DECIMAL_POINT,
    NEGATIVE_DECIMAL_POINT,
    DECIMAL_COMMA,
    POSITIVE_DECIMAL_COMMA,
    NEGATIVE_DECIMAL_COMMA,
    PERCENTAGE,
    POSITIVE_PERCENTAGE,
    NEGATIVE_PERCENTAGE,
    PERCENTAGE_POINT,
    POSITIVE_PERCENTAGE_POINT,
    NEGATIVE_PERCENTAGE_POINT,
    PERCENTAGE_COMMA,
    POSITIVE_PERCENTAGE_COMMA,
    NEGATIVE_PERCENTAGE_COMMA,
    MONEY,
    MONEY_POINT,
    MONEY_COMMA,
    DATE_US,
    DATE_EU,
    DATE_INVERSE,
    DATE_ISO_8601,
    TIME_24H,
    TIME_24H_NOSEC,
    TIME_12H,
    TIME_12H_NOSEC,
    TIMESTAMP_24H,
    TIMESTAMP_12H,
    UUID,
    IP_ADDRESS,
    IPV4_ADDRESS,
    IPV6_ADDRESS,
    EMAIL,
    PHONE_NUMBER,
    CREDIT_CARD_NUMBER;

    /** The name in SodaCL, such as {@code date iso 8601}. */
    public String text() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    /** Whether text of this format is read as a number by aggregates, {@code valid min} and {@code valid max}. */
    public boolean numeric() {
        return compareTo(MONEY_COMMA) <= 0;
    }

    public static Optional<Format> named(String text) {
        return Arrays.stream(values())
                .filter(format -> format.text().equals(text))
                .findFirst();
    }
}
