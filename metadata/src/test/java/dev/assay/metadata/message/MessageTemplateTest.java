package dev.assay.metadata.message;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MessageTemplateTest {
    private static final Map<Variable, String> VALUES = Map.of(
            Variable.CHECK_NAME, "{{owner}}",
            Variable.OWNER, "example.",
            Variable.REASON, "com",
            Variable.URL, "https://assay.example.com/results/1");

    @ParameterizedTest
    @CsvSource({
        "'{{ CHECK_NAME }} failed', '{{owner}} failed'",
        "'{{#segment}}in {{segment}}{{/segment}}{{^segment}}overall{{/segment}}', overall",
        "'{{owner}}{{reason}}', example[.]com",
        "'https://wiki.example.com {{url}}', https://wiki.example.com https://assay.example.com/results/1"
    })
    void valuesAreFilledOnceAndDefused(String template, String expected) {
        assertThat(render(template)).contains(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "'a\r\n{{chek}}', on line 2 has the unknown variable `chek`",
        "'{{owner.getClass()}}', unknown variable",
        "'{{owner', a variable is written",
        "'{{{owner}}}', a variable is written",
        "'${HOME}', a variable is written",
        "'{% for x in y %}', a variable is written",
        "'{{#owner}}', lacks the {{/owner}}",
        "'{{#owner}}{{/reason}}', which is not open"
    })
    void templateThatCannotWorkSaysWhyAndRendersNothing(String template, String problem) {
        assertThat(MessageTemplate.problem(template).orElseThrow()).contains(problem);
        assertThat(render(template)).isEmpty();
    }

    @Test
    void lengthIsLimited() {
        assertThat(MessageTemplate.problem("数".repeat(2000))).isEmpty();
        assertThat(MessageTemplate.problem("数".repeat(2001))).contains("may have at most 2000 characters");
    }

    @Test
    void templateWithNothingToSayGivesWayToTheDefault() {
        assertThat(render(" {{segment}}")).isEmpty();
    }

    private static Optional<String> render(String template) {
        return MessageTemplate.render(template, variable -> VALUES.getOrDefault(variable, ""))
                .map(pieces -> MessageTemplate.join(pieces, Links::defang));
    }
}
