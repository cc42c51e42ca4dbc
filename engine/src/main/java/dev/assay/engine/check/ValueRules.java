package dev.assay.engine.check;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Sorts each value of a column into missing, invalid or valid. Bounds and lengths are inclusive.
 *
 * @param missing besides NULL, a value is missing if it meets any part of this
 * @param valid a value that is not missing is invalid if it breaks any part of this, a bound or a length
 * @param invalid it is also invalid if it meets any part of this
 * @param includeNull whether {@code invalid_count} and {@code invalid_percent} count NULL too
 */
public record ValueRules(
        ValueMatch missing,
        ValueMatch valid,
        ValueMatch invalid,
        @Nullable BigDecimal validMin,
        @Nullable BigDecimal validMax,
        @Nullable Integer validLength,
        @Nullable Integer validMinLength,
        @Nullable Integer validMaxLength,
        boolean includeNull) {
    public static final ValueRules NONE =
            new ValueRules(ValueMatch.NONE, ValueMatch.NONE, ValueMatch.NONE, null, null, null, null, null, false);

    /** Whether any rule can make a value invalid. */
    public boolean hasValidity() {
        return !valid.isEmpty()
                || !invalid.isEmpty()
                || validMin != null
                || validMax != null
                || validLength != null
                || validMinLength != null
                || validMaxLength != null;
    }

    /** Adds a column's defaults: lists are joined, and for any other key these rules win. */
    public ValueRules withDefaults(ValueRules defaults) {
        return new ValueRules(
                missing.withDefaults(defaults.missing),
                valid.withDefaults(defaults.valid),
                invalid.withDefaults(defaults.invalid),
                validMin == null ? defaults.validMin : validMin,
                validMax == null ? defaults.validMax : validMax,
                validLength == null ? defaults.validLength : validLength,
                validMinLength == null ? defaults.validMinLength : validMinLength,
                validMaxLength == null ? defaults.validMaxLength : validMaxLength,
                includeNull || defaults.includeNull);
    }
}
