package dev.assay.engine.yaml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.Charset;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class YamlReaderTest {
    private static final String CLEAN = "门店:\n  name: 北京 😀\n  sql: |\n    SELECT\n    1\n";

    private static String rewritten(String text) {
        return YamlWriter.write(YamlReader.read("f.yml", text));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
    void unicodeWithAMarkAndWindowsLineEndsReadsAsTheCleanFile(String charset) {
        byte[] saved = ("\uFEFF" + CLEAN.replace("\n", "\r\n")).getBytes(Charset.forName(charset));
        assertThat(TextDecoder.decode("f.yml", saved)).isEqualTo(CLEAN);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16LE", "UTF-16BE"})
    void wideTextWithoutAMarkIsRecognised(String charset) {
        assertThat(TextDecoder.decode("f.yml", "a: 门".getBytes(Charset.forName(charset))))
                .isEqualTo("a: 门");
    }

    @Test
    void otherEncodingIsRefusedAtItsFirstBadByte() {
        assertThatThrownBy(() -> TextDecoder.decode("f.yml", "a: 1\nb: 北京".getBytes(Charset.forName("GBK"))))
                .hasMessageStartingWith("f.yml:2:4")
                .hasMessageContaining("save it as UTF-8");
    }

    @Test
    void noBreakSpacesIndentLikeSpaces() {
        assertThat(rewritten(CLEAN.replace("  ", "\u00A0\u00A0"))).isEqualTo(CLEAN);
    }

    @Test
    void noBreakSpaceSeparatesLikeASpaceButNeverHidesInAListedValue() {
        assertThat(rewritten("-\u00A0a:\u00A0b")).isEqualTo("- a: b\n");
        assertThatThrownBy(() -> YamlReader.read("", "[a,\u00A0b]").asList("It"))
                .hasMessageContaining("no-break space");
    }

    static Stream<Arguments> brokenFiles() {
        return Stream.of(
                Arguments.of("a:\n\tb: 1", "2:1", "tab"),
                Arguments.of("a:\n\u3000b: 1", "2:1", "full-width space"),
                Arguments.of("a: 1\nb：2\nc: 3", "2:2", "ASCII : is needed"),
                Arguments.of("a:\n  b: 1\n c: 2", "3:2", "indentation"),
                Arguments.of("a: \"\\d\"", "1:6", "single quotes"),
                Arguments.of("a: 'x\nb: 2", "2:5", "never closed"),
                Arguments.of("a: [${x}]", "1:6", "needs quotes"),
                Arguments.of("a: @daily", "1:4", "needs quotes"),
                Arguments.of("a: *star", "1:4", "no anchor"),
                Arguments.of("a: &x [*x]", "1:8", "no anchor"),
                Arguments.of("```yaml\na: 1\n```", "1:1", "Markdown code fence"),
                Arguments.of("a: !x 1", "1:4", "tag"),
                Arguments.of("a: 1\n---\nb: 2", "3:1", "second YAML document"),
                Arguments.of("a: \u0001", "1:4", "U+0001"),
                Arguments.of("[".repeat(100_000), "1:33", "32 levels"));
    }

    @ParameterizedTest(name = "{2}")
    @MethodSource("brokenFiles")
    void brokenYamlNamesItsPlaceAndCause(String text, String place, String cause) {
        assertThatThrownBy(() -> YamlReader.read("f.yml", text))
                .hasMessageStartingWith("f.yml:" + place + ":")
                .hasMessageContaining(cause);
    }

    @Test
    void aliasesCountAsWhatTheyStandFor() {
        String wide = IntStream.range(0, 25)
                .mapToObj(n -> "a" + (n + 1) + ": &a" + (n + 1) + " [*a" + n + ", *a" + n + "]\n")
                .collect(Collectors.joining());
        String deep = IntStream.range(0, 40)
                .mapToObj(n -> "a" + (n + 1) + ": &a" + (n + 1) + " [*a" + n + "]\n")
                .collect(Collectors.joining());
        assertThatThrownBy(() -> rewritten("a0: &a0 x\n" + wide)).hasMessageContaining("aliases written out");
        assertThatThrownBy(() -> rewritten("a0: &a0 x\n" + deep)).hasMessageContaining("32 levels");
    }

    @Test
    void fileAboveTheLimitIsRefused() {
        assertThatThrownBy(() -> TextDecoder.decode("f.yml", new byte[TextDecoder.MAX_BYTES + 1]))
                .hasMessageContaining("4 MiB");
    }

    @Test
    void mergeKeyYieldsToTheMapsOwnKeys() {
        assertThat(rewritten("a: &a {x: 1, y: 2}\nb: {<<: *a, y: 3}")).endsWith("b:\n  y: 3\n  x: 1\n");
    }

    @Test
    void syntaxErrorNeverQuotesTheFile() {
        assertThatThrownBy(() -> rewritten("password: hunter2: x"))
                .isInstanceOf(InvalidInput.class)
                .hasMessageNotContaining("hunter2");
    }
}
