package dev.assay.e2e;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.testkit.TestDatabase;
import dev.assay.testkit.TestServer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Writes the files that dbt would write for a project in a test's database: manifest v12 and run results v6. */
final class DbtProject {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final TestDatabase database;
    private final ObjectNode manifest = JSON.createObjectNode();

    DbtProject(TestDatabase database) {
        this.database = database;
        metadata(manifest, "manifest/v12")
                .put("project_name", database.name())
                .put("adapter_type", isMySql() ? "mysql" : "postgres");
        List.of("nodes sources macros docs exposures metrics groups selectors disabled parent_map child_map".split(" "))
                .forEach(manifest::putObject);
        List.of("group_map", "saved_queries", "semantic_models", "unit_tests").forEach(manifest::putObject);
    }

    String relation(String table) {
        return isMySql()
                ? "`%s`.`%s`".formatted(database.schema(), table)
                : "\"%s\".\"%s\".\"%s\"".formatted(database.catalog(), database.schema(), table);
    }

    String id(String kind, String name) {
        return kind + "." + database.name() + "." + name;
    }

    ObjectNode model(String name, String alias, String... parents) {
        return dependOn(node("model", name).put("alias", alias).put("relation_name", relation(alias)), parents);
    }

    /** A table of the source {@code raw}. A limit of zero hours is none. */
    ObjectNode source(String name, String table, String loadedAt, int warnHours, int errorHours) {
        ObjectNode source = located(entry("sources", "source", "raw." + name))
                .put("name", name)
                .put("source_name", "raw")
                .put("source_description", "")
                .put("loader", "")
                .put("identifier", table)
                .put("relation_name", relation(table))
                .put("loaded_at_field", loadedAt);
        ObjectNode freshness = source.putObject("freshness");
        Map.of("warn_after", warnHours, "error_after", errorHours)
                .forEach((key, hours) -> freshness
                        .putObject(key)
                        .put("count", hours == 0 ? null : hours)
                        .put("period", hours == 0 ? null : "hour"));
        return source;
    }

    void exposure(String name, String parent) {
        dependOn(entry("exposures", "exposure", name).put("type", "dashboard"), parent)
                .putObject("owner")
                .put("name", "bi-team");
    }

    ObjectNode singularTest(String name, String... dependencies) {
        return dependOn(node("test", name), dependencies);
    }

    ObjectNode genericTest(String name, String generic, Map<String, Object> arguments, String... dependencies) {
        ObjectNode test = singularTest(name, dependencies);
        test.putObject("test_metadata")
                .put("name", generic)
                .putNull("namespace")
                .set("kwargs", JSON.valueToTree(arguments));
        return test;
    }

    static void configure(ObjectNode node, Map<String, ?> settings) {
        settings.forEach((key, value) -> node.withObjectProperty("config").set(key, JSON.valueToTree(value)));
    }

    String writeManifest(Path folder) throws IOException {
        return write(folder.resolve("manifest.json"), manifest);
    }

    /** {@code statuses} is by the test's name. */
    String writeResults(Path folder, Map<String, String> statuses) throws IOException {
        ObjectNode file = JSON.createObjectNode().put("elapsed_time", 1.5);
        metadata(file, "run-results/v6");
        ArrayNode results = file.putArray("results");
        statuses.forEach((name, status) -> {
            ObjectNode result = results.addObject()
                    .put("unique_id", id("test", name))
                    .put("status", status)
                    .put("failures", status.equals("pass") ? 0 : 3)
                    .put("message", status.equals("pass") ? null : "Got 3 results, configured to fail if != 0")
                    .put("thread_id", "Thread-1")
                    .put("execution_time", 0.1)
                    .put("compiled", true)
                    .put("compiled_code", "select 1")
                    .putNull("relation_name");
            result.putArray("timing");
            result.putObject("adapter_response");
        });
        return write(folder.resolve("run_results.json"), file);
    }

    private boolean isMySql() {
        return database.server() == TestServer.MYSQL;
    }

    private ObjectNode node(String kind, String name) {
        ObjectNode node = located(entry("nodes", kind, name)).put("alias", name);
        node.putObject("checksum").put("name", "none").put("checksum", "");
        return node;
    }

    private ObjectNode located(ObjectNode node) {
        return node.put("database", isMySql() ? null : database.catalog()).put("schema", database.schema());
    }

    private ObjectNode entry(String section, String kind, String name) {
        ObjectNode entry = manifest.withObjectProperty(section)
                .putObject(id(kind, name))
                .put("unique_id", id(kind, name))
                .put("resource_type", kind)
                .put("name", name)
                .put("package_name", database.name())
                .put("path", "schema.yml")
                .put("original_file_path", "models/schema.yml");
        entry.putArray("fqn").add(database.name()).add(name);
        return entry;
    }

    private static ObjectNode dependOn(ObjectNode node, String... parents) {
        List.of(parents).forEach(node.putObject("depends_on").putArray("nodes")::add);
        return node;
    }

    private static ObjectNode metadata(ObjectNode file, String schema) {
        return file.putObject("metadata")
                .put("dbt_schema_version", "https://schemas.getdbt.com/dbt/" + schema + ".json")
                .put("generated_at", Instant.now().toString())
                .put("invocation_id", UUID.randomUUID().toString());
    }

    private static String write(Path file, ObjectNode content) throws IOException {
        JSON.writeValue(file.toFile(), content);
        return file.toString();
    }
}
