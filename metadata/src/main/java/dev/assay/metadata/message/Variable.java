package dev.assay.metadata.message;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** What a template can put between double braces. */
public enum Variable {
    VERDICT,
    STATE,
    CHECK_NAME,
    DATASET_NAME,
    SEGMENT,
    RESULT_VALUE,
    CHECK_ATTRIBUTE,
    EXPECTED_RANGE,
    COMPARED_VALUE,
    REASON,
    NOTE,
    EXECUTION_DATE,
    OWNER,
    DOWNSTREAM,
    WEIGHT,
    DIMENSION,
    URL;

    public String spelling() {
        return name().toLowerCase(Locale.ROOT);
    }

    static Optional<Variable> named(String name) {
        return Arrays.stream(values())
                .filter(variable -> variable.name().equalsIgnoreCase(name))
                .findFirst();
    }
}
