package dev.assay.cli.dbt;

import java.util.List;

/**
 * A generic, singular or unit test.
 *
 * @param generic such as {@code unique} or {@code dbt_utils.recency}; empty unless it is generic
 * @param macros those that it calls
 * @param attachedNode empty for a source's test, and before manifest version 9
 */
record DataTest(
        String id,
        String name,
        boolean isUnitTest,
        String generic,
        Json arguments,
        Settings settings,
        String owner,
        String group,
        String attachedNode,
        List<String> dependencies,
        List<String> macros) {

    /** The test's configuration, with dbt's defaults. {@code where} and {@code limit} may be empty. */
    record Settings(String severity, String warnIf, String errorIf, String where, String limit, String failCalc) {}

    static DataTest read(String id, Json json) {
        Json config = json.get("config");
        Json metadata = json.get("test_metadata");
        String namespace = metadata.get("namespace").text();
        return new DataTest(
                id,
                json.get("name").text().isBlank() ? id : json.get("name").text(),
                json.get("resource_type").text().equals("unit_test"),
                (namespace.isEmpty() || namespace.equals("dbt") ? "" : namespace + ".")
                        + metadata.get("name").text(),
                metadata.get("kwargs"),
                new Settings(
                        setting(config, "severity", "error"),
                        setting(config, "warn_if", "!= 0"),
                        setting(config, "error_if", "!= 0"),
                        setting(config, "where", ""),
                        setting(config, "limit", ""),
                        setting(config, "fail_calc", "count(*)")),
                Owner.inMeta(json),
                Node.group(json),
                json.get("attached_node").text(),
                Node.dependencies(json),
                json.get("depends_on").get("macros").items().stream()
                        .map(Json::text)
                        .filter(macro -> !macro.startsWith("macro.dbt."))
                        .toList());
    }

    /** Depending on its version and its flags, dbt leaves the newer {@code arguments} key in place or unwraps it. */
    Json argument(String key) {
        return arguments.get("arguments").get(key).or(arguments.get(key));
    }

    String column() {
        return argument("column_name").text().strip();
    }

    private static String setting(Json config, String key, String otherwise) {
        String text = config.get(key).text().strip();
        return text.isEmpty() ? otherwise : text;
    }
}
