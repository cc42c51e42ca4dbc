package dev.assay.metadata.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatasetNameTest {
    @Test
    void onlyAPartThatNeedsQuotesGetsThem() {
        assertThat(new DatasetName("rds", "my.db", "Mixed Case")).hasToString("rds.\"my.db\".Mixed Case");
        assertThat(new DatasetName("rds", "shop", "it\"s")).hasToString("rds.shop.it\"s");
    }

    @Test
    void anyNameReadsBackAsItWasWritten() {
        Random random = new Random(7);
        for (int round = 0; round < 5000; round++) {
            DatasetName name = new DatasetName("rds", part(random), part(random));
            assertThat(DatasetName.parse(name.toString())).contains(name);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"orders", "shop.orders", "a.b.c.d", "a..c", ""})
    void otherThanThreePartsIsNoName(String text) {
        assertThat(DatasetName.parse(text)).isEmpty();
    }

    private static String part(Random random) {
        String alphabet = "aB邮 .\"'";
        return random.ints(1 + random.nextInt(5), 0, alphabet.length())
                .mapToObj(index -> alphabet.substring(index, index + 1))
                .collect(Collectors.joining());
    }
}
