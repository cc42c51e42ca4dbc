package dev.assay.engine.check;

import java.math.BigDecimal;
import java.util.List;
import java.util.function.DoubleFunction;

/** A set of numbers, such as {@code > 5} or {@code not between 1 and 10}. */
public sealed interface Condition {
    /** Compares as doubles, without tolerance. */
    boolean holds(double value);

    /** The condition as SodaCL spells it. */
    String text();

    /** The same with each number spelled in another way, such as a length of time. */
    default String text(DoubleFunction<String> spelling) {
        if (this instanceof Between range) {
            return (range.negated() ? "not between " : "between ") + (range.lowerOpen() ? "(" : "")
                    + spelling.apply(range.lower()) + " and " + spelling.apply(range.upper())
                    + (range.upperOpen() ? ")" : "");
        }
        Compare compare = (Compare) this;
        return compare.operator().symbol() + " " + spelling.apply(compare.bound());
    }

    /** The numbers at which it starts or stops to hold. */
    default List<Double> bounds() {
        return this instanceof Between range
                ? List.of(range.lower(), range.upper())
                : List.of(((Compare) this).bound());
    }

    /** The condition that holds exactly where this one does not. */
    Condition negate();

    /** A finite number in its shortest plain spelling: {@code 5}, {@code 0.25}, never an exponent. */
    static String number(double value) {
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }

    /** How a value is compared with one number. */
    enum Operator {
        LESS("<"),
        LESS_OR_EQUAL("<="),
        EQUAL("="),
        NOT_EQUAL("!="),
        GREATER_OR_EQUAL(">="),
        GREATER(">");

        private final String symbol;

        Operator(String symbol) {
            this.symbol = symbol;
        }

        public String symbol() {
            return symbol;
        }
    }

    /** A comparison with one number. */
    record Compare(Operator operator, double bound) implements Condition {
        @Override
        public boolean holds(double value) {
            return switch (operator) {
                case LESS -> value < bound;
                case LESS_OR_EQUAL -> value <= bound;
                case EQUAL -> value == bound;
                case NOT_EQUAL -> value != bound;
                case GREATER_OR_EQUAL -> value >= bound;
                case GREATER -> value > bound;
            };
        }

        @Override
        public String text() {
            return text(Condition::number);
        }

        @Override
        public Condition negate() {
            Operator opposite = switch (operator) {
                case LESS -> Operator.GREATER_OR_EQUAL;
                case LESS_OR_EQUAL -> Operator.GREATER;
                case EQUAL -> Operator.NOT_EQUAL;
                case NOT_EQUAL -> Operator.EQUAL;
                case GREATER_OR_EQUAL -> Operator.LESS;
                case GREATER -> Operator.LESS_OR_EQUAL;
            };
            return new Compare(opposite, bound);
        }
    }

    /** An interval, or with {@code negated} all that lies outside it. An open end is not part of the interval. */
    record Between(double lower, boolean lowerOpen, double upper, boolean upperOpen, boolean negated)
            implements Condition {
        @Override
        public boolean holds(double value) {
            boolean inside =
                    (lowerOpen ? value > lower : value >= lower) && (upperOpen ? value < upper : value <= upper);
            return inside != negated;
        }

        @Override
        public String text() {
            return text(Condition::number);
        }

        @Override
        public Condition negate() {
            return new Between(lower, lowerOpen, upper, upperOpen, !negated);
        }
    }
}
