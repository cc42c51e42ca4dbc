package dev.assay.engine.check;

import java.math.BigDecimal;

/** A listed value, with the type that YAML gave it. It is always data, never SQL. */
public sealed interface Literal {
    /** The value, without quotes. */
    String text();

    /** A string. */
    record Text(String text) implements Literal {}

    /** A number. */
    record Numeric(BigDecimal value) implements Literal {
        @Override
        public String text() {
            return value.toPlainString();
        }
    }

    /** {@code true} or {@code false}. */
    record Bool(boolean value) implements Literal {
        @Override
        public String text() {
            return Boolean.toString(value);
        }
    }
}
