package dev.assay.cli.dbt;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.assay.cli.imports.NotConverted;
import dev.assay.v1.Column;
import dev.assay.v1.DataSource;
import dev.assay.v1.Dataset;
import dev.assay.v1.DbtTest;
import dev.assay.v1.Partitioning;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConversionTest {
    /** As in version 7: no project name, and no attached node. */
    private static final String MANIFEST = """
            {"nodes": {
              "model.shop.orders": {"resource_type": "model", "package_name": "shop", "name": "orders", "alias": "ORDERS",
                "database": "dw", "schema": "mart", "relation_name": "dw.mart.ORDERS", "group": "sales",
                "columns": {"Id": {"meta": {"owner": ["a-team", {"email": "b@example.com"}]}}}},
              "model.shop.passing": {"resource_type": "model", "package_name": "shop", "name": "passing", "schema": "mart",
                "config": {"materialized": "ephemeral"}, "depends_on": {"nodes": ["model.shop.orders"]}},
              "seed.shop.unbuilt": {"resource_type": "seed", "package_name": "shop", "name": "unbuilt", "database": "dw", "schema": "mart"},
              "test.shop.t": {"resource_type": "test", "name": "t", "config": {%s},
                "test_metadata": {"name": "%s", "kwargs": {"model": "{{ get_where_subquery(ref('orders')) }}", "column_name": "id" %s}},
                "depends_on": {"nodes": ["source.shop.raw.orders", "model.shop.passing", "seed.shop.unbuilt", "model.shop.orders"]}}},
             "sources": {"source.shop.raw.orders": {"resource_type": "source", "package_name": "shop", "source_name": "raw",
                "name": "orders", "identifier": "Orders", "database": "dw", "schema": "raw",
                "relation_name": "dw.raw.\\"Orders\\"", "source_meta": {"owner": "ingest-team"}}},
             "groups": {"group.shop.sales": {"name": "sales", "owner": {"name": "sales-team"}}},
             "macros": {"macro.dbt.test_not_null": {}, "macro.shop.default__test_unique": {}},
             "metadata": {"dbt_schema_version": "https://schemas.getdbt.com/dbt/manifest/v7.json", "weight": NaN}}
            """;

    private static final List<Table> WAREHOUSE = List.of(
            table("dw", "dw", "mart", "orders"),
            table("dw", "dw", "raw", "Orders"),
            table("dw", "dw", "raw", "orders"));

    private final Path folder;

    ConversionTest(@TempDir Path folder) {
        this.folder = folder;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            not_null        | "enabled": false         |                                              | it is disabled
            not_null        | "where": "id > {{ x }}"  |                                              | where holds Jinja
            not_null        | "where": "a = '${b}'"    |                                              | for a variable
            not_null        | "where": "1; drop it"    |                                              | SQL refused
            not_null        | "error_if": "in (1, 2)"  |                                              | error_if is 'in (1, 2)'
            not_null        |                          | , "model": "{{ ref('passing') }}"            | passing is ephemeral
            not_null        |                          | , "model": "{{ ref('unbuilt') }}"            | table dw.mart.unbuilt
            unique          |                          |                                              | own macro test_unique
            recency         |                          |                                              | the generic test recency
            accepted_values |                          |                                              | no values
            accepted_values |                          | , "values": "{{ var('all') }}"               | values holds Jinja
            accepted_values |                          | , "values": ["var('one')"]                   | values holds Jinja
            accepted_values |                          | , "values": ["it's", "that's"]               | Write it twice
            relationships   |                          | , "to": "ref('orders')"                      | no field
            relationships   |                          | , "field": "id"                              | no to
            relationships   |                          | , "to": "ref(var('m'))", "field": "id"       | to holds Jinja
            relationships   |                          | , "to": "ref('passing')", "field": "id"      | passing is ephemeral
            """)
    void whatCannotBeJudgedAsDbtDoesIsListedWithItsReason(String generic, String config, String more, String reason)
            throws IOException {
        Conversion conversion = convert(generic, config == null ? "" : config, more == null ? "" : more, WAREHOUSE);
        assertThat(conversion.notConverted())
                .singleElement()
                .extracting(NotConverted::reason)
                .asString()
                .contains(reason);
        assertThat(conversion.request().getTestsList())
                .noneMatch(test -> !test.getCheckYml().isEmpty());
    }

    @Test
    void namesAreResolvedAsPostgresWouldAndArgumentsMayBeNested() throws IOException {
        String arguments = ", \"arguments\": {\"to\": \"source('raw', 'orders')\", \"field\": \"ID\"}";
        Conversion conversion = convert("relationships", "", arguments, WAREHOUSE);
        assertThat(conversion.request().getProject()).isEqualTo("shop");
        assertThat(conversion.request().getTestsList())
                .extracting(DbtTest::getDatasetName, DbtTest::getCheckYml)
                .containsExactly(tuple("dw.mart.orders", "values in (id) must exist in raw.\"Orders\" (id)\n"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            "meta": {"owner": "own-team"} | "column_name": "id"                      | own-team
            "meta": {}                    | "column_name": "id"                      | a-team, b@example.com
            "meta": {}                    | "column_name": "other"                   | sales-team
            "meta": {}                    | "model": "{{ source('raw','orders') }}"  | ingest-team
            """)
    void theNearestOwnerWins(String config, String argument, String owner) throws IOException {
        assertThat(convert("not_null", config, ", " + argument, WAREHOUSE)
                        .request()
                        .getTests(0)
                        .getOwner())
                .isEqualTo(owner);
    }

    @Test
    void aPartitionedDatasetIsCheckedWhole() throws IOException {
        Table plain = WAREHOUSE.get(0);
        Table partitioned = new Table(
                plain.source(),
                plain.dataset().toBuilder()
                        .setPartitioning(Partitioning.newBuilder().setColumn("day"))
                        .build());
        assertThat(checkOn(plain)).isEqualTo("missing_count(id) = 0\n");
        assertThat(checkOn(partitioned)).contains("fail query", "FROM \"mart\".\"orders\"");
    }

    @Test
    void theDatabasesNameChoosesBetweenSourcesAndNothingElseDoes() throws IOException {
        Table copy = table("copy", "dw_copy", "mart", "orders");
        assertThat(convert("not_null", "", "", List.of(copy, WAREHOUSE.get(0)))
                        .request()
                        .getTests(0)
                        .getDatasetName())
                .isEqualTo("dw.mart.orders");
        assertThatThrownBy(() -> convert("not_null", "", "", List.of(copy, table("old", "dw_old", "mart", "orders"))))
                .hasMessageContainingAll("copy and old", "--source");
    }

    private String checkOn(Table table) throws IOException {
        return convert("not_null", "", "", List.of(table)).request().getTests(0).getCheckYml();
    }

    private Conversion convert(String generic, String config, String arguments, List<Table> known) throws IOException {
        Path file = Files.writeString(folder.resolve("manifest.json"), MANIFEST.formatted(config, generic, arguments));
        Manifest manifest = Manifest.read(Artifact.at(file).get(0));
        return new Conversion(
                manifest,
                new Tables(
                        manifest.nodes().stream()
                                .flatMap(node -> node.relation().stream())
                                .collect(toSet()),
                        manifest.adapter(),
                        known));
    }

    private static Table table(String source, String catalog, String schema, String name) {
        return new Table(
                DataSource.newBuilder()
                        .setName(source)
                        .setCatalog(catalog)
                        .setEngine(DataSource.Engine.POSTGRES)
                        .build(),
                Dataset.newBuilder()
                        .setDatasetName(source + "." + schema + "." + name)
                        .setDbName(schema)
                        .setTableName(name)
                        .addColumns(Column.newBuilder().setName("id").setKind(Column.Kind.NUMBER))
                        .build());
    }
}
