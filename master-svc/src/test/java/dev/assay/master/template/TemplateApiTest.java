package dev.assay.master.template;

import static dev.assay.master.Api.refused;
import static dev.assay.master.Api.unique;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.assay.engine.check.Identifier;
import dev.assay.engine.dialect.Dialect;
import dev.assay.engine.dialect.MySqlDialect;
import dev.assay.engine.dialect.PostgresDialect;
import dev.assay.engine.sodacl.StoredCheck;
import dev.assay.engine.yaml.Fields;
import dev.assay.engine.yaml.YamlNode;
import dev.assay.engine.yaml.YamlReader;
import dev.assay.master.Api;
import dev.assay.master.PlantedDataset;
import dev.assay.metadata.catalog.ColumnList;
import dev.assay.metadata.database.Sql;
import dev.assay.testkit.TestDatabase;
import dev.assay.testkit.TestServer;
import dev.assay.v1.Column;
import dev.assay.v1.CreateTemplateRequest;
import dev.assay.v1.DeleteTemplateRequest;
import dev.assay.v1.FillTemplateRequest;
import dev.assay.v1.ListTemplatesRequest;
import dev.assay.v1.Problem;
import dev.assay.v1.Template;
import dev.assay.v1.TemplateParameter.Kind;
import dev.assay.v1.TemplateServiceGrpc;
import io.grpc.Status.Code;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@QuarkusTest
class TemplateApiTest {
    private static final String ODD_COLUMN = "状态 \"a`b: #c";
    private static final List<String> ODD_TEXTS = List.of(
            "paid",
            "",
            "007",
            "null",
            "O'Brien",
            "' OR '1'='1",
            "\\",
            "\\' OR 1=1 -- ",
            "a\n  fail: when > 9",
            "a: b # c",
            "[x], {y}",
            "{{column}}",
            "$1",
            " 已付款\t",
            "\"",
            "\r\n");

    @Inject
    Api api;

    @ParameterizedTest
    @EnumSource(names = {"MYSQL", "POSTGRES"})
    void textAndNamesStayDataInRealSql(TestServer server) throws SQLException {
        Dialect dialect = server == TestServer.MYSQL ? new MySqlDialect(false) : new PostgresDialect();
        long template = create("""
                # {{comments}} are not blanks
                failed rows:
                  fail query: |
                    SELECT n FROM {{table}}
                    WHERE {{ column }} = {{text}} AND {{column}} = '{{text}}' AND n -{{shift}} >= 5
                """, Map.of("column", Kind.COLUMN, "text", Kind.TEXT, "shift", Kind.NUMBER))
                .getId();
        try (TestDatabase data = server.createDatabase();
                Connection connection = data.connect();
                PlantedDataset dataset = plant(server.name(), server == TestServer.MYSQL ? data.name() : "public")) {
            data.execute("CREATE TABLE %s (n INT, %s VARCHAR(50))"
                    .formatted(dialect.quote("order"), dialect.quote(ODD_COLUMN)));
            try (PreparedStatement insert =
                    connection.prepareStatement("INSERT INTO " + dialect.quote("order") + " VALUES (?, ?)")) {
                for (String text : ODD_TEXTS) {
                    insert.setInt(1, ODD_TEXTS.indexOf(text));
                    insert.setString(2, text);
                    insert.executeUpdate();
                }
            }

            for (String text : ODD_TEXTS) {
                String query = keysOf(
                                fill(template, dataset, Map.of("column", ODD_COLUMN, "text", text, "shift", "-5")))
                        .require("fail query")
                        .asText("");

                assertEquals(List.of(Integer.toString(ODD_TEXTS.indexOf(text))), data.column(query), query);
            }
        }
    }

    @Test
    void textStaysOneTextInYaml() {
        long template = create("""
                checks for {{table}}:
                  - invalid_percent({{column}}) < {{limit}}%:
                      valid values: [{{text}}, other]
                """, Map.of("column", Kind.COLUMN, "text", Kind.TEXT, "limit", Kind.NUMBER))
                .getId();
        try (PlantedDataset dataset = plant("MYSQL", "shop")) {
            for (String text : ODD_TEXTS) {
                String filled = fill(template, dataset, Map.of("column", ODD_COLUMN, "text", text, "limit", " ２.５ "));
                YamlNode.Entry check = YamlReader.read("", filled)
                        .asEntries("")
                        .get(0)
                        .value()
                        .asList("")
                        .get(0)
                        .asEntries("")
                        .get(0);
                List<YamlNode> listed =
                        check.value().asFields("").require("valid values").asList("");

                assertEquals(
                        List.of(text, "other"),
                        listed.stream().map(item -> item.asText("")).toList());
                assertFalse(listed.get(0).asScalar("").plain());
                assertEquals(
                        List.of(Identifier.exact(ODD_COLUMN)),
                        StoredCheck.inspect(filled, "shop", "order").columns());
                assertTrue(check.key().text().endsWith("< 2.5%"), filled);
            }
        }
    }

    @Test
    void blankWhereAValueCouldBecomeCodeIsRefused() {
        for (String condition : List.of(
                "a LIKE '%{{text}}%'",
                "a = E{{text}}", "a = 1 /* {{text}} */", "a = 1 -- {{text}}", "a = E'x'{{text}}", "a = '{{text}}")) {
            Problem problem = invalid("failed rows:\n  fail condition: |\n    " + condition, Map.of("text", Kind.TEXT));

            assertEquals(
                    List.of("template.check_yml", Problem.Reason.INVALID_SODACL),
                    List.of(problem.getField(), problem.getReason()),
                    condition);
        }
        assertTrue(invalid("missing_count({{text}}) = 0", Map.of("text", Kind.TEXT))
                .getMessage()
                .contains("text parameter"));
        assertTrue(invalid("variables:\n  v: {{text}}\nchecks for t:\n  - row_count > 0", Map.of("text", Kind.TEXT))
                .getMessage()
                .contains("variable"));
    }

    @Test
    void badTemplateNamesItsField() {
        assertEquals(
                "template.check_yml", invalid("row_count > {{least}}", Map.of()).getField());
        assertEquals(
                "template.parameters[0].name",
                invalid("row_count > 0", Map.of("least", Kind.NUMBER)).getField());
        assertEquals(
                "template.parameters[0].name",
                invalid("row_count > {{table}}", Map.of("table", Kind.NUMBER)).getField());
        assertEquals(
                "template.parameters[0].kind",
                invalid("row_count > {{least}}", Map.of("least", Kind.KIND_UNSPECIFIED))
                        .getField());
        assertEquals(
                3,
                invalid("\n\nrow_cuont > {{least}}", Map.of("least", Kind.NUMBER))
                        .getLine());
    }

    @Test
    void badValuesAreAllNamed() {
        long template = create(
                        "max({{column}}) < {{limit}}:\n  name: {{title}}",
                        Map.of("column", Kind.COLUMN, "limit", Kind.NUMBER, "title", Kind.TEXT))
                .getId();
        try (PlantedDataset dataset = plant("POSTGRES", "public")) {
            assertEquals(
                    Set.of(
                            "values.column UNKNOWN_COLUMN",
                            "values.limit INVALID",
                            "values.title INVALID",
                            "values.extra INVALID"),
                    fieldsRefused(
                            template,
                            dataset,
                            Map.of("column", "nope", "limit", "1 OR 1=1", "title", "${NOW}", "extra", "")));
            assertEquals(
                    Set.of("values.limit INVALID", "values.title REQUIRED"),
                    fieldsRefused(template, dataset, Map.of("column", " N", "limit", "10²")));
            assertEquals(
                    "max(\"n\") < 10:\n  name: 'x'\n",
                    fill(template, dataset, Map.of("column", " N", "limit", "+010", "title", "x")));
        }
    }

    @Test
    void templateIsListedUntilItIsDeleted() {
        Template saved = create("row_count > {{least}}", Map.of("least", Kind.NUMBER));
        DeleteTemplateRequest delete =
                DeleteTemplateRequest.newBuilder().setId(saved.getId()).build();

        assertEquals("admin", saved.getAuthor());
        assertTrue(stub().listTemplates(ListTemplatesRequest.getDefaultInstance())
                .getTemplatesList()
                .contains(saved));
        refused(
                Code.ALREADY_EXISTS,
                () -> stub().createTemplate(CreateTemplateRequest.newBuilder()
                        .setTemplate(saved)
                        .build()));
        stub().deleteTemplate(delete);
        refused(Code.NOT_FOUND, () -> stub().deleteTemplate(delete));
    }

    private PlantedDataset plant(String engine, String db) {
        PlantedDataset dataset = new PlantedDataset(api, engine, db, "order");
        List<Column> columns = Stream.of("n", ODD_COLUMN)
                .map(name -> Column.newBuilder().setName(name).build())
                .toList();
        api.transaction(() -> Sql.execute(
                "UPDATE dataset SET column_list = ?1 WHERE id = ?2",
                new ColumnList().convertToDatabaseColumn(columns),
                dataset.id()));
        return dataset;
    }

    private static Fields keysOf(String checkYml) {
        return YamlReader.read("", checkYml).asEntries("").get(0).value().asFields("");
    }

    private Set<String> fieldsRefused(long template, PlantedDataset dataset, Map<String, String> values) {
        return refused(Code.INVALID_ARGUMENT, () -> fill(template, dataset, values)).stream()
                .map(problem -> problem.getField() + " " + problem.getReason())
                .collect(Collectors.toSet());
    }

    private Problem invalid(String checkYml, Map<String, Kind> parameters) {
        return refused(Code.INVALID_ARGUMENT, () -> create(checkYml, parameters))
                .get(0);
    }

    private Template create(String checkYml, Map<String, Kind> parameters) {
        Template.Builder template =
                Template.newBuilder().setName(unique("template")).setCheckYml(checkYml);
        parameters.forEach(
                (name, kind) -> template.addParametersBuilder().setName(name).setKind(kind));
        return stub().createTemplate(
                        CreateTemplateRequest.newBuilder().setTemplate(template).build());
    }

    private String fill(long template, PlantedDataset dataset, Map<String, String> values) {
        return stub().fillTemplate(FillTemplateRequest.newBuilder()
                        .setId(template)
                        .setDatasetName(dataset.name())
                        .putAllValues(values)
                        .build())
                .getCheckYml();
    }

    private TemplateServiceGrpc.TemplateServiceBlockingStub stub() {
        return api.admin(TemplateServiceGrpc::newBlockingStub);
    }
}
