package dev.assay.cli.scan;

import dev.assay.engine.sodacl.Variables;
import dev.assay.engine.source.SourceEngine;
import dev.assay.engine.source.SourceSettings;
import dev.assay.engine.source.TlsMode;
import dev.assay.engine.yaml.Fields;
import dev.assay.engine.yaml.Hints;
import dev.assay.engine.yaml.InvalidInput;
import dev.assay.engine.yaml.Problem;
import dev.assay.engine.yaml.TextDecoder;
import dev.assay.engine.yaml.YamlNode;
import dev.assay.engine.yaml.YamlNode.Entry;
import dev.assay.engine.yaml.YamlNode.Mapping;
import dev.assay.engine.yaml.YamlNode.Scalar;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One {@code data_source} section of Soda's configuration file, with its variables filled in. */
record SourceSection(SourceSettings settings, SamplerSettings sampler, Optional<ZoneId> zone) {
    private static final List<String> TYPES =
            List.of("mysql", "mariadb", "postgres", "greenplum", "trino", "starrocks", "doris");
    private static final List<String> WITHOUT_EFFECT =
            List.of("connection_timeout", "connection_parameters", "quote_tables");
    private static final List<String> SECRETS = List.of("password", "access_token", "http_headers");
    private static final List<String> KEYS = List.of(
            "type",
            "host",
            "port",
            "username",
            "password",
            "database",
            "schema",
            "catalog",
            "auth_type",
            "access_token",
            "http_scheme",
            "http_headers",
            "client_tags",
            "sslmode",
            "sslrootcert",
            "max_concurrency",
            "query_timeout",
            "time_zone",
            "sampler");

    static SourceSection read(Entry section, Variables variables, Log log) {
        Fields keys = keys(section, variables);
        SourceEngine engine = engine(keys.require("type"));
        SourceSettings.Builder settings =
                SourceSettings.builder(engine, optional(keys, "host").orElse("localhost"));
        if (engine == SourceEngine.TRINO) {
            TrinoKeys.read(keys, settings);
        } else {
            readLogin(keys, engine, settings);
        }
        keys.get("port")
                .filter(port -> !port.isNull())
                .ifPresent(port -> settings.port(port.asInteger("'port'", 1, 65_535)));
        keys.get("sslmode").map(SourceSection::tls).ifPresent(settings::tls);
        keys.get("sslrootcert").map(SourceSection::certificate).ifPresent(settings::caCertificate);
        keys.integer("max_concurrency", 1, 1000).ifPresent(settings::maxConcurrency);
        keys.get("query_timeout").map(SourceSection::duration).ifPresent(settings::queryTimeout);
        Optional<ZoneId> zone = keys.get("time_zone").map(SourceSection::zone);
        SamplerSettings sampler = SamplerSettings.read(keys, log);
        // Soda passes over keys that it does not know, so a file that works there must not stop here.
        for (Scalar key : keys.others()) {
            boolean known = WITHOUT_EFFECT.contains(key.text()) || KEYS.contains(key.text());
            String hint = known ? "" : Hints.didYouMean(key.text(), KEYS);
            log.warn(new Problem(key.location(), "The key " + Hints.quote(key.text()) + " has no effect" + hint));
        }
        try {
            return new SourceSection(settings.build(), sampler, zone);
        } catch (IllegalArgumentException e) {
            throw section.key().error("In this data source, " + e.getMessage());
        }
    }

    private static void readLogin(Fields keys, SourceEngine engine, SourceSettings.Builder settings) {
        String user = keys.require("username").asText("'username'");
        String database = optional(keys, "database").orElse("");
        settings.user(user).password(optional(keys, "password").orElse(""));
        if (engine == SourceEngine.POSTGRES) {
            settings.catalog(database.isEmpty() ? user : database)
                    .database(optional(keys, "schema").orElse(""));
        } else {
            settings.database(database.isEmpty() ? optional(keys, "schema").orElse("") : database);
        }
        if (engine == SourceEngine.STARROCKS || engine == SourceEngine.DORIS) {
            optional(keys, "catalog").ifPresent(settings::catalog);
        }
    }

    // Older files nest the keys under 'connection'. Those outside it win.
    private static Fields keys(Entry section, Variables variables) {
        Fields outer = section.value().asFields("A data source");
        Map<String, Entry> entries = new LinkedHashMap<>();
        outer.get("connection")
                .ifPresent(node -> node.asFields("'connection'")
                        .entries()
                        .forEach(entry -> entries.put(entry.key().text(), entry)));
        outer.entries().forEach(entry -> entries.put(entry.key().text(), entry));
        entries.remove("connection");
        List<Entry> filled =
                entries.values().stream().map(entry -> fill(entry, variables)).toList();
        return new Mapping(filled, section.key().location()).asFields("This data source");
    }

    private static Entry fill(Entry entry, Variables variables) {
        try {
            // What a variable holds is text, even if it reads 'null'.
            return entry.mapScalars(value ->
                    value.text().contains("${") ? new Scalar(variables.fill(value), false, value.location()) : value);
        } catch (InvalidInput e) {
            boolean secret = SECRETS.contains(entry.key().text())
                    && !(entry.value() instanceof Scalar value && value.text().matches("\\$\\{\\s*\\w+\\s*}"));
            throw secret
                    ? entry.value()
                            .error("The " + entry.key().text() + " holds a ${...} that is not a variable with a value")
                    : e;
        }
    }

    static Optional<String> optional(Fields keys, String key) {
        return keys.get(key).filter(node -> !node.isNull()).map(node -> node.asText("'" + key + "'"));
    }

    private static SourceEngine engine(YamlNode type) {
        String name = type.asText("'type'").strip();
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "mysql", "mariadb" -> SourceEngine.MYSQL;
            case "postgres", "postgresql", "greenplum" -> SourceEngine.POSTGRES;
            case "trino" -> SourceEngine.TRINO;
            case "starrocks" -> SourceEngine.STARROCKS;
            case "doris" -> SourceEngine.DORIS;
            default ->
                throw type.error("Assay cannot scan the type " + Hints.quote(name) + ", only "
                        + String.join(", ", TYPES) + Hints.didYouMean(name, TYPES));
        };
    }

    private static ZoneId zone(YamlNode name) {
        try {
            return ZoneId.of(name.asText("'time_zone'").strip()).normalized();
        } catch (DateTimeException e) {
            throw name.error("'time_zone' must be a zone such as Asia/Shanghai, UTC or +08:00");
        }
    }

    private static TlsMode tls(YamlNode mode) {
        return switch (mode.asText("'sslmode'").strip().toLowerCase(Locale.ROOT)) {
            case "disable" -> TlsMode.DISABLED;
            case "allow", "prefer" -> TlsMode.PREFERRED;
            case "require" -> TlsMode.REQUIRED;
            case "verify-ca", "verify-full" -> TlsMode.VERIFY;
            default -> throw mode.error("'sslmode' must be disable, allow, prefer, require, verify-ca or verify-full");
        };
    }

    private static String certificate(YamlNode path) {
        try {
            return TextDecoder.read(Path.of(path.location().file()).resolveSibling(path.asText("'sslrootcert'")));
        } catch (InvalidInput | InvalidPathException e) {
            throw path.error("Cannot use this certificate. " + e.getMessage());
        }
    }

    private static Duration duration(YamlNode node) {
        Matcher written = Pattern.compile("(\\d{1,6}) ?([smh]?)")
                .matcher(node.asText("'query_timeout'").strip());
        if (!written.matches()) {
            throw node.error("'query_timeout' must be a time such as 90s, 10m or 2h");
        }
        long count = Long.parseLong(written.group(1));
        return switch (written.group(2)) {
            case "h" -> Duration.ofHours(count);
            case "m" -> Duration.ofMinutes(count);
            default -> Duration.ofSeconds(count);
        };
    }
}
