package dev.assay.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.testkit.TestDatabase;
import dev.assay.testkit.TestServer;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;

/** Records with awkward values, made through the REST API as the web app makes them, and so without {@code apply}. */
final class RandomSystem {
    static final List<String> TABLES = List.of("no", "1e3", "订单 ${T}", "it's \"v1.x\"", "vanishes");
    private static final List<String> PIECES = List.of(
            "no",
            "1e3",
            "null",
            "~",
            "007",
            "2026-01-01",
            "${HOME}",
            "$${HOME}",
            "${?X}",
            "${",
            "$",
            "'",
            "\"",
            "\\",
            ": ",
            " #",
            "- ",
            "*a",
            "&a",
            "<<",
            "|",
            "[",
            "{",
            ", ",
            "订单",
            "，",
            "“",
            "：",
            "😀",
            "e\u0301",
            "\u00A0",
            "\u3000",
            "\u2028",
            "\uFEFF",
            "\n",
            "\r\n",
            "\n\n",
            "\t",
            " ");
    private static final List<String> DIMENSIONS = List.of("COMPLETENESS", "ACCURACY", "CONSISTENCY", "TIMELINESS");

    /** By kind, name and field, as in {@code url of the channel oncall}. */
    final Map<String, String> secrets = new LinkedHashMap<>();

    private final Random random;
    private final Rest rest;
    private final TestDatabase database;
    private final String name;
    private final List<String> channels = new ArrayList<>();
    private final List<String> datasets = new ArrayList<>();

    RandomSystem(long seed, Rest rest, TestDatabase database) {
        this.random = new Random(seed);
        this.rest = rest;
        this.database = database;
        this.name = database.name();
    }

    void create() {
        TABLES.forEach(table -> database.execute("CREATE TABLE `" + table + "` (id INT, day DATE, `null` TEXT)"));
        List.of("webhook", "dingtalk", "wecom", "email").forEach(this::addChannel);
        addSource(name, map("db_name", name));
        addSource(
                name + "-停用",
                map(
                        "is_active",
                        false,
                        "collect_samples",
                        false,
                        "tls",
                        "REQUIRED",
                        "catalog",
                        text(),
                        "include_db_list",
                        List.of(text(), "no"),
                        "exclude_db_list",
                        List.of(text()),
                        "worker_labels",
                        List.of("1e3", "a:b")));
        send("POST", "/data-sources/" + name + "/scan", map());
        TABLES.forEach(this::addDataset);
        for (int index = 0; index < 6; index++) {
            addRule(index);
            send(
                    "POST",
                    "/templates",
                    map(
                            "name",
                            name + index + text(),
                            "description",
                            text(),
                            "check_yml",
                            "min({{no}}) > 0 # ${HOME}\n",
                            "parameters",
                            List.of(map("name", "no", "kind", "COLUMN"))));
        }
        send("POST", "/daily-summary", map("time", "23:59", "time_zone", "Asia/Shanghai"));
        database.execute("DROP TABLE vanishes");
        send("POST", "/data-sources/" + name + "/scan", map());
    }

    /** Leaves records that the API would no longer take: a partitioning without its column, a rule without its source. */
    void makeStale() {
        database.execute("ALTER TABLE `no` DROP COLUMN day");
        send("POST", "/data-sources/" + name + "/scan", map());
        send("PATCH", "/data-sources/" + name, map("name", name + "_renamed", "is_active", false));
    }

    /** All that the API tells of the records, less what differs between two that were made alike. */
    List<JsonNode> views() {
        List<JsonNode> views = new ArrayList<>();
        for (String kind : List.of("data-sources", "channels", "alert-rules", "templates")) {
            views.addAll(own(kind));
        }
        for (String dataset : datasets) {
            views.add(send("GET", "/datasets/" + encode(dataset), map()));
            views.add(send("GET", "/datasets/" + encode(dataset) + "/holidays", map()));
            send("GET", "/checks?page_size=1000&order_by=check_name&dataset_name=" + encode(dataset), map())
                    .path("checks")
                    .forEach(views::add);
        }
        views.forEach(view -> ((ObjectNode) view)
                .remove(List.of("id", "etag", "create_time", "update_time", "last_scan_time", "columns")));
        return views;
    }

    void delete() {
        own("alert-rules")
                .forEach(rule -> send("DELETE", "/alert-rules/" + rule.get("id").asText(), map()));
        own("templates")
                .forEach(one -> send("DELETE", "/templates/" + one.get("id").asText(), map()));
        own("data-sources")
                .forEach(one ->
                        send("DELETE", "/data-sources/" + encode(one.get("name").asText()) + "?force=true", map()));
        own("channels")
                .forEach(one -> send("DELETE", "/channels/" + one.get("name").asText(), map()));
        send("POST", "/daily-summary", map());
    }

    private void addSource(String source, Map<String, Object> settings) {
        TestServer server = database.server();
        settings.putAll(map(
                "name",
                source,
                "engine",
                "MYSQL",
                "host",
                server.host(),
                "port",
                server.port(),
                "user",
                server.user(),
                "password",
                server.password(),
                "max_concurrency",
                1 + random.nextInt(9),
                "query_timeout",
                (60 + random.nextInt(80_000)) + "s",
                "schedule_interval",
                "@yearly"));
        secrets.put("password of the data source " + source, server.password());
        send("POST", "/data-sources", settings);
    }

    private void addChannel(String type) {
        String channel = name + "-" + type;
        Map<String, Object> settings = map(
                "name",
                channel,
                "type",
                type.toUpperCase(Locale.ROOT),
                "language",
                pick(List.of("EN", "ZH")),
                "at_most_once",
                random.nextBoolean());
        if (type.equals("email")) {
            settings.put("to", List.of("no@example.com"));
        } else {
            String url = rest.installation().url() + "/sealed-address-" + type;
            settings.put("url", url);
            secrets.put("url of the channel " + channel, url);
        }
        if (type.equals("dingtalk")) {
            settings.put("secret", "sealed-signing-key");
            secrets.put("secret of the channel " + channel, "sealed-signing-key");
            settings.put("mentions", map(text(), "13800000000", "<<", "1e3", "null", "no"));
        }
        channels.add(channel);
        send("POST", "/channels", settings);
    }

    private void addDataset(String table) {
        String dataset =
                name + "." + name + "." + (table.contains(".") ? '"' + table.replace("\"", "\"\"") + '"' : table);
        Map<String, Object> settings = map(
                "is_active",
                random.nextBoolean(),
                "schedule_interval",
                "@yearly",
                "time_zone",
                "Asia/Shanghai",
                "masked_columns",
                List.of("null"));
        if (TABLES.indexOf(table) < 2) {
            settings.put(
                    "partitioning",
                    map(
                            "column",
                            "day",
                            "updated_at_column",
                            "day",
                            "lookback",
                            1 + random.nextInt(30),
                            "allowed_lateness",
                            (1 + random.nextInt(500_000)) + "s",
                            "column_time_zone",
                            "UTC",
                            "empty_weekdays",
                            List.of("SUNDAY"),
                            "empty_dates",
                            List.of("2026-10-01"),
                            "reprocess_channel",
                            channels.get(0)));
        }
        datasets.add(dataset);
        send("PATCH", "/datasets/" + encode(dataset), settings);
        send("POST", "/datasets/" + encode(dataset) + "/holidays", map("dates", List.of("2026-10-01")));
        List<Object> checks = new ArrayList<>();
        for (int index = 0; index < 40; index++) {
            String checkYml = pick(List.of(
                    "row_count > 0",
                    "  row_count > 0  \n\n",
                    "- row_count > 0 # ${HOME} $${x}\r\n",
                    "row_count > 0:\n  filter: day = '${ds}' and \"null\" <> '订单\u00A0'\n",
                    "\nrow_count > 0:\n  filter: |\n    id > 0\t\n     \n    and 1 = 1"));
            checks.add(map(
                    "dataset_name",
                    dataset,
                    "check_name",
                    (index < 4 ? PIECES.get(index) : text() + index + "_" + text()),
                    "check_yml",
                    checkYml,
                    "weight",
                    1 + random.nextInt(100),
                    "owner",
                    text(),
                    "alert_list",
                    List.of(pick(channels), "a$b@example.com"),
                    "dimension",
                    pick(DIMENSIONS)));
        }
        send("POST", "/checks/batch-create", map("checks", checks));
    }

    private void addRule(int index) {
        send(
                "POST",
                "/alert-rules",
                map(
                        "name",
                        name + index + text(),
                        "match",
                        map(
                                "sources",
                                List.of(name, "*" + name),
                                "datasets",
                                List.of(pick(datasets), name + ".*"),
                                "owners",
                                List.of(text(), text()),
                                "dimensions",
                                List.of("TIMELINESS", "ACCURACY"),
                                "states",
                                List.of("ERROR", "WARN"),
                                "min_weight",
                                1 + index,
                                "max_weight",
                                99),
                        "alert_list",
                        List.of(pick(channels)),
                        "after_failures",
                        index,
                        "group_by",
                        List.of("OWNER"),
                        "group_wait",
                        (1 + random.nextInt(3000)) + "s",
                        "repeat_interval",
                        (60 + random.nextInt(900_000)) + "s",
                        "quiet_hours",
                        map("start", "22:00", "end", "08:00", "time_zone", "UTC"),
                        "escalation",
                        map("after", "90s", "alert_list", List.of(pick(channels))),
                        "template",
                        "{{check_name}} " + text().replace("{", "(").replace("}", ")") + " $HOME"));
    }

    /** Never blank. */
    private String text() {
        String text = random.ints(1 + random.nextInt(4), 0, PIECES.size())
                .mapToObj(PIECES::get)
                .collect(Collectors.joining());
        return text.isBlank() ? "on" : text;
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private List<JsonNode> own(String kind) {
        List<JsonNode> own = new ArrayList<>();
        send("GET", "/" + kind + "?page_size=1000", map())
                .path(kind.replace('-', '_'))
                .forEach(own::add);
        own.removeIf(one -> !one.get("name").asText().startsWith(name));
        return own;
    }

    private JsonNode send(String verb, String path, Map<String, Object> body) {
        String json =
                verb.startsWith("P") ? new ObjectMapper().valueToTree(body).toString() : "";
        return Rest.json(rest.asAdmin(verb, path, json));
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    private static Map<String, Object> map(Object... keysAndValues) {
        Map<String, Object> map = new LinkedHashMap<>();
        for (int index = 0; index < keysAndValues.length; index += 2) {
            map.put(keysAndValues[index].toString(), keysAndValues[index + 1]);
        }
        return map;
    }
}
