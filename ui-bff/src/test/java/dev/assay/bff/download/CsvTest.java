package dev.assay.bff.download;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest {
    @ParameterizedTest
    @ValueSource(
            strings = {"=A1", "+86 10", "-1+2", "@SUM(A1)", "  =A1", "\tx", "＝A1", "007", "110101199003071234", "12E3"})
    void whatASpreadsheetWouldRunOrAlterIsMarkedAsText(String text) {
        assertThat(Csv.cell(text)).isEqualTo("\"'" + text + "\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "0", "0.5", "-12.50", "a=b", "a,b\r\nc", "上海"})
    void otherTextIsLeftAlone(String text) {
        assertThat(Csv.cell(text)).isEqualTo("\"" + text + "\"");
    }

    @Test
    void quotesAreDoubled() {
        assertThat(Csv.cell("a\",=b")).isEqualTo("\"a\"\",=b\"");
    }
}
