package dev.assay.metadata.message;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LinksTest {
    @ParameterizedTest
    @CsvSource({
        "https://pay.example/x, https：//pay[.]example/x",
        "see WWW.pay.example, see WWW[.]pay[.]example",
        "Example.COM., Example[.]COM.",
        "访问example.cn领取, 访问example[.]cn领取",
        "pay.example/now, pay[.]example/now",
        "a@pay.example/now, a@pay[.]example/now",
        "192.0.2.1:8080/x, 192[.]0[.]2[.]1:8080/x"
    })
    void addressIsBroken(String text, String expected) {
        assertThat(Links.defang(text)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"rds_shop.shop.orders", "pg.public.用户", "o.id = c.id", "1.5/2", "team@example.com", "$1.50"})
    void namesAndNumbersStay(String text) {
        assertThat(Links.defang(text)).isEqualTo(text);
    }
}
