package dev.assay.cli.dbt;

import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * A source, seed, model, snapshot or exposure.
 *
 * @param sourceName empty unless it is a source
 * @param version empty unless it is a model that has versions
 * @param relation empty for an exposure or an ephemeral model
 * @param columnOwners by the column's name in lower case
 */
record Node(
        String id,
        String kind,
        String packageName,
        String sourceName,
        String name,
        String version,
        boolean isLatest,
        Optional<Relation> relation,
        String owner,
        String group,
        Map<String, String> columnOwners,
        List<String> parents,
        Optional<Freshness> freshness) {

    /** A table, as dbt names it. {@code database} is empty on engines that have only schemas. */
    record Relation(String database, String schema, String table, boolean isSchemaQuoted, boolean isTableQuoted) {
        @Override
        public String toString() {
            return (database.isEmpty() ? "" : database + ".") + schema + "." + table;
        }
    }

    static Node read(String id, Json json) {
        Json columns = json.get("columns");
        return new Node(
                id,
                json.get("resource_type").text(),
                json.get("package_name").text(),
                json.get("source_name").text(),
                json.get("name").text().isBlank() ? id : json.get("name").text(),
                json.get("version").text(),
                json.get("version").text().equals(json.get("latest_version").text()),
                relation(json),
                Owner.first(Owner.of(json.get("owner")), Owner.inMeta(json)),
                group(json),
                columns.keys().stream()
                        .filter(column -> !Owner.inMeta(columns.get(column)).isEmpty())
                        .collect(toMap(
                                Node::columnKey, column -> Owner.inMeta(columns.get(column)), (one, other) -> one)),
                dependencies(json),
                json.get("resource_type").text().equals("source") ? Freshness.read(json) : Optional.empty());
    }

    static List<String> dependencies(Json json) {
        return json.get("depends_on").get("nodes").items().stream()
                .map(Json::text)
                .distinct()
                .toList();
    }

    static String group(Json json) {
        return json.get("config").get("group").or(json.get("group")).text();
    }

    /** Such as {@code orders}, {@code orders.v2} or, for a source, {@code raw.orders}. */
    String label() {
        return (sourceName.isEmpty() ? "" : sourceName + ".") + name + (version.isEmpty() ? "" : ".v" + version);
    }

    String ownerOf(String column) {
        return columnOwners.getOrDefault(columnKey(column), "");
    }

    private static String columnKey(String column) {
        return column.replaceAll("[\"`]", "").toLowerCase(Locale.ROOT);
    }

    private static Optional<Relation> relation(Json json) {
        if (json.get("schema").text().isEmpty()
                || json.get("config").get("materialized").text().equals("ephemeral")) {
            return Optional.empty();
        }
        String schema = json.get("schema").text();
        String table = json.get("identifier")
                .or(json.get("alias"))
                .or(json.get("name"))
                .text();
        String written = json.get("relation_name").text();
        return Optional.of(new Relation(
                json.get("database").text(),
                schema,
                table,
                written.contains(schema + "\".") || written.contains(schema + "`."),
                written.endsWith("\"") || written.endsWith("`")));
    }
}
