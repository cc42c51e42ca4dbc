package dev.assay.metadata.message;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.v1.Channel.Language;
import dev.assay.v1.Unit;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuantitiesTest {
    @ParameterizedTest
    @CsvSource({
        "12000000, UNIT_UNSPECIFIED, 12000000",
        "0.30000000000000004, UNIT_UNSPECIFIED, 0.3",
        "-0.00001, UNIT_UNSPECIFIED, -0.00001",
        "1e300, UNIT_UNSPECIFIED, 1E+300",
        "2.5, UNIT_PERCENT, 2.5%",
        "93784000, UNIT_MILLISECONDS, 1 day 2 hours 3 minutes",
        "61000, UNIT_MILLISECONDS, 1 minute 1 second",
        "-7200000, UNIT_MILLISECONDS, -2 hours",
        "0, UNIT_MILLISECONDS, 0 seconds"
    })
    void valueIsSaidInItsUnit(double value, Unit unit, String text) {
        assertThat(Quantities.value(value, unit, Language.EN)).isEqualTo(text);
    }

    @ParameterizedTest
    @CsvSource({
        "> 0, UNIT_UNSPECIFIED, expected > 0",
        "warn when > 5, UNIT_UNSPECIFIED, warn when > 5",
        "< 1d6h, UNIT_MILLISECONDS, expected < 1 day 6 hours",
        "warn when > 30m fail when > 1h, UNIT_MILLISECONDS, warn when > 30 minutes fail when > 1 hour",
        "'', UNIT_UNSPECIFIED, ''"
    })
    void thresholdSaysWhichWayItReads(String threshold, Unit unit, String text) {
        assertThat(Quantities.threshold(threshold, unit, Language.EN)).isEqualTo(text);
    }

    @ParameterizedTest
    @CsvSource({
        "1000000.123, 1000010.987, EN, 1000000.12 to 1000010.99",
        "0.0012345678, , EN, at least 0.001235",
        ", 123456.7, ZH, 不高于 123457",
        ", , EN, ''"
    })
    void rangeKeepsTheDigitsThatTellItsEndsApart(Double lower, Double upper, Language language, String text) {
        assertThat(Quantities.range(lower, upper, Unit.UNIT_UNSPECIFIED, language))
                .isEqualTo(text);
    }
}
