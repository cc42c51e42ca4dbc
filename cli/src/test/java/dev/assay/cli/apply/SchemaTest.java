package dev.assay.cli.apply;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SpecVersion;
import dev.assay.engine.yaml.InvalidInput;
import dev.assay.v1.ApplyRequest;
import dev.assay.v1.SecretName;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Holds the JSON Schema, the parser and the writer to one another, by way of a file that has every key. */
class SchemaTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final JsonSchemaFactory VALIDATORS = JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7);
    private static final Pattern EXAMPLE = Pattern.compile("(?s)```ya?ml\n(.*?)```");
    private static final Pattern SECTION =
            Pattern.compile("(?m)^(data_sources|channels|datasets|alert_rules|daily_summary|templates):");
    private static final String VALUES = """
            [null, "text", "", "5", "Yes", "1h 30m", "MariaDB", "off", "Sat", 0, 1, 100, 101, 1000, 1001, 5000, 5001,
             65535, 65536, 1.5, true, false, [], ["text"], ["Sat"], ["pass"], [5], [null], [[]], {}, {"a": "b"}]""";

    private final JsonNode schemaJson;
    private final JsonSchema schema;
    private final String everyKey;
    private final JsonNode sample;

    SchemaTest() throws IOException {
        schemaJson = JSON.readTree(ExportCommand.schema());
        schema = VALIDATORS.getSchema(schemaJson);
        try (InputStream in = requireNonNull(SchemaTest.class.getResourceAsStream("every-key.yml"))) {
            everyKey = new String(in.readAllBytes(), UTF_8);
        }
        sample = asEditorReads(everyKey);
    }

    @Test
    void theSchemaIsOneAndDescribesEveryKey() {
        assertThat(VALIDATORS
                        .getSchema(SchemaLocation.of(schemaJson.get("$schema").asText()))
                        .validate(schemaJson))
                .isEmpty();
        assertThat(schemaJson.findValues("properties"))
                .allSatisfy(keys -> assertThat(keys).allMatch(key -> key.hasNonNull("description")));
    }

    @Test
    void theParserTheSchemaAndTheSampleHaveTheSameKeys() {
        Set<Set<String>> inSample = new LinkedHashSet<>();
        for (String map : maps()) {
            JsonNode file = sample.deepCopy();
            ((ObjectNode) file.at(map)).put("zzzzzzzz", 1);
            inSample.add(keys(sample.at(map)));

            assertThat(schema.validate(file)).as(map).isNotEmpty();
            assertThatThrownBy(() -> parse(file.toString()))
                    .satisfies(refusal -> assertThat(String.valueOf(refusal.getMessage())
                                    .replaceFirst(".*The keys here are: ", "")
                                    .split(", ", -1))
                            .containsExactlyInAnyOrderElementsOf(keys(sample.at(map))));
        }
        assertThat(schemaJson.findValues("properties").stream().map(SchemaTest::keys))
                .containsExactlyInAnyOrderElementsOf(inSample);
    }

    @Test
    void theSchemaTakesAValueJustWhenTheParserDoes() throws IOException {
        List<JsonNode> values = new ArrayList<>();
        JSON.readTree(VALUES).forEach(values::add);
        schemaJson.findValues("enum").forEach(words -> words.forEach(values::add));
        List<String> disagreements = new ArrayList<>();
        for (String map : maps()) {
            for (String key : keys(sample.at(map))) {
                // The other sections would only slow it down.
                ObjectNode file = sample.<ObjectNode>deepCopy().retain((map + "/" + key).split("/", -1)[1]);
                ((ObjectNode) file.at(map)).remove(key);
                compare(file, map + " without " + key, disagreements);
                for (JsonNode value : values) {
                    ((ObjectNode) file.at(map)).set(key, value);
                    compare(file, map + "/" + key + ": " + value, disagreements);
                }
            }
        }
        assertThat(disagreements).isEmpty();
    }

    @Test
    void anExportOfTheSampleIsTheSampleAndIsValid() {
        ApplyRequest request = parse(everyKey);
        List<SecretName> secrets = List.of(
                secret("data_source", "lake", "password"),
                secret("channel", "on-call", "url"),
                secret("channel", "on-call", "secret"));

        assertThat(request.getDatasets(0).getChecks(0).getCheckName()).isEqualTo("rows\u00A0on ${ds}");
        assertThat(AssayText.writeWhole(request, SecretVariables.of(secrets))).isEqualTo(everyKey);
        assertThat(schema.validate(sample)).isEmpty();
        assertThat(schema.validate(asEditorReads(AssayText.writeWhole(ApplyRequest.getDefaultInstance(), Map.of()))))
                .isEmpty();
    }

    @Test
    void secretsWithNamesAlikeGetVariablesOfTheirOwn() {
        List<SecretName> secrets = Stream.of("a-b", "A_b", "值班")
                .map(name -> secret("channel", name, "url"))
                .toList();

        assertThat(SecretVariables.of(secrets).values())
                .containsExactly("CHANNEL_A_B_URL", "CHANNEL_A_B_URL_2", "CHANNEL_U503CU73ED_URL");
    }

    @Test
    void theFilesOfTheDocsAndTheDemoPassBoth() throws IOException {
        List<String> files = new ArrayList<>();
        files.add(Files.readString(Path.of("src/main/resources/dev/assay/cli/demo/assay.yml")));
        try (Stream<Path> docs = Files.walk(Path.of("../docs"))) {
            for (Path page :
                    docs.filter(path -> path.toString().endsWith(".md")).toList()) {
                EXAMPLE.matcher(Files.readString(page))
                        .results()
                        .map(example -> example.group(1))
                        .filter(example -> SECTION.matcher(example).find())
                        .forEach(files::add);
            }
        }

        assertThat(files).hasSizeGreaterThan(5).allSatisfy(file -> {
            assertThat(schema.validate(asEditorReads(file))).isEmpty();
            Map<String, String> environment = Pattern.compile("\\$\\{(\\w+)}")
                    .matcher(file)
                    .results()
                    .collect(Collectors.toMap(use -> use.group(1), use -> "1", (first, second) -> first));
            assertThat(AssayFile.parse("", file, environment).request())
                    .isNotEqualTo(ApplyRequest.getDefaultInstance());
        });
    }

    private void compare(JsonNode file, String what, List<String> disagreements) {
        boolean parses = true;
        try {
            parse(file.toString());
        } catch (InvalidInput e) {
            parses = false;
        }
        if (parses != schema.validate(file).isEmpty()) {
            disagreements.add(what + (parses ? " only parses" : " only validates"));
        }
    }

    /** A pointer to each map of the sample whose keys are fixed. */
    private List<String> maps() {
        List<String> pointers = new ArrayList<>(List.of(""));
        for (int index = 0; index < pointers.size(); index++) {
            String map = pointers.get(index);
            for (String key : keys(sample.at(map))) {
                Stream.of(map + "/" + key, map + "/" + key + "/0")
                        .filter(inner -> sample.at(inner).isObject() && !key.equals("mentions"))
                        .forEach(pointers::add);
            }
        }
        return pointers;
    }

    private static Set<String> keys(JsonNode map) {
        Set<String> keys = new LinkedHashSet<>();
        map.fieldNames().forEachRemaining(keys::add);
        return keys;
    }

    private static SecretName secret(String kind, String name, String field) {
        return SecretName.newBuilder()
                .setKind(kind)
                .setName(name)
                .setField(field)
                .build();
    }

    private static ApplyRequest parse(String text) {
        return AssayFile.parse("assay.yml", text, Map.of()).request();
    }

    private static JsonNode asEditorReads(String yaml) {
        return JSON.valueToTree(
                new Load(LoadSettings.builder().setSchema(new CoreSchema()).build()).loadFromString(yaml));
    }
}
