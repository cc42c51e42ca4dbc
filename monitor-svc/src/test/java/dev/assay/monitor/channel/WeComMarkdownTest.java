package dev.assay.monitor.channel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.monitor.message.Alert;
import dev.assay.v1.Result;
import dev.assay.v1.Unit;
import java.time.ZonedDateTime;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WeComMarkdownTest {
    private static final String LINK = "https://assay.example.com/results/1";

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void usersTextAddsNoMentionLinkColourOrLine(int count) {
        String text = "<@boss> @all <FONT color=x> [pay](http://example.org) **b** `c`\r\n### fake";
        String markdown = WeComMarkdown.render(Collections.nCopies(count, alert(text, LINK)));

        assertThat(markdown.replace("](" + LINK + ")", ""))
                .contains("boss", "pay")
                .doesNotContain("<@", "@all", "<FONT", "](", "://", "**", "`", "\r", "\n### fake");
    }

    @Test
    void comparisonsStayAsTheyAre() {
        String text = "count(*) < 5 and x <= -1 and y <> 2";
        assertThat(WeComMarkdown.render(List.of(alert(text, LINK)))).contains("> Threshold: expected " + text + "\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a", "数", "𠮷", "<", "`"})
    void longestAlertStillFitsWithItsLink(String character) {
        String longestLink = "https://" + "h".repeat(150) + "/" + "p".repeat(100) + "/results/" + Long.MAX_VALUE;
        String markdown = WeComMarkdown.render(List.of(alert(character.repeat(5000), longestLink)));

        assertThat(markdown.getBytes(UTF_8)).hasSizeLessThanOrEqualTo(4096);
        assertThat(markdown).endsWith(longestLink + ")");
    }

    private static Alert alert(String text, String link) {
        ZonedDateTime date = ZonedDateTime.parse("2026-03-01T00:00:01-03:00[America/Argentina/ComodRivadavia]");
        return new Alert(
                "key",
                1,
                1L,
                text,
                text,
                text,
                Result.State.FAIL,
                -1.23e-18,
                Unit.UNIT_PERCENT,
                text,
                text,
                date,
                text,
                link);
    }
}
