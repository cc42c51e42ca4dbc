package dev.assay.bff.session;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SingleSignOnTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "//other.example",
                "/\\other.example",
                "/\t/other.example",
                "https://other.example",
                "/a\r\nSet-Cookie: x"
            })
    void signInNeverLeadsToAnotherSite(String next) {
        assertThat(SingleSignOn.ownPage(next)).isEqualTo("/");
    }

    @Test
    void signInLeadsBackToThePageThatWasAskedFor() {
        assertThat(SingleSignOn.ownPage("/incidents?state=open")).isEqualTo("/incidents?state=open");
    }
}
