package dev.assay.cli.scan;

import static dev.assay.cli.scan.SourceSection.optional;

import dev.assay.engine.source.SourceSettings;
import dev.assay.engine.source.TlsMode;
import dev.assay.engine.source.TrinoOptions;
import dev.assay.engine.yaml.Fields;
import dev.assay.engine.yaml.YamlNode;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** The keys of Soda's {@code trino} source, with Soda's defaults: verified TLS on port 443, and a password. */
final class TrinoKeys {
    private static final int SODA_PORT = 443;

    private enum Login {
        PASSWORD,
        TOKEN,
        NONE
    }

    private TrinoKeys() {}

    static void read(Fields keys, SourceSettings.Builder settings) {
        Login login = keys.get("auth_type")
                .filter(node -> !node.isNull())
                .map(TrinoKeys::login)
                .orElse(Login.PASSWORD);
        String password = optional(keys, "password").orElse("");
        String token = optional(keys, "access_token").orElse("");
        if (login == Login.TOKEN && token.isBlank()) {
            throw keys.missing("access_token");
        }
        settings.port(SODA_PORT)
                .user(keys.require("username").asText("'username'"))
                .password(
                        switch (login) {
                            case PASSWORD -> password;
                            case TOKEN -> token;
                            case NONE -> "";
                        })
                .catalog(keys.require("catalog").asText("'catalog'"))
                .database(optional(keys, "schema").orElse(""))
                .tls(keys.get("http_scheme")
                        .filter(node -> !node.isNull())
                        .map(TrinoKeys::tls)
                        .orElse(TlsMode.VERIFY))
                .trino(options(keys, login == Login.TOKEN));
    }

    private static TrinoOptions options(Fields keys, boolean token) {
        Map<String, String> headers = new LinkedHashMap<>();
        keys.get("http_headers")
                .ifPresent(node -> node.asEntries("'http_headers'")
                        .forEach(header ->
                                headers.put(header.key().text(), header.value().asText("A header"))));
        String source = optional(keys, "source").orElse(TrinoOptions.DEFAULT.source());
        try {
            return new TrinoOptions(token, source, keys.texts("client_tags"), headers);
        } catch (IllegalArgumentException e) {
            throw keys.require("type").error("In this data source, " + e.getMessage());
        }
    }

    private static Login login(YamlNode type) {
        return switch (type.asText("'auth_type'").strip().toLowerCase(Locale.ROOT)) {
            case "basicauthentication" -> Login.PASSWORD;
            case "jwtauthentication" -> Login.TOKEN;
            case "noauthentication" -> Login.NONE;
            default ->
                throw type.error("'auth_type' must be BasicAuthentication, JWTAuthentication or NoAuthentication");
        };
    }

    private static TlsMode tls(YamlNode scheme) {
        return switch (scheme.asText("'http_scheme'").strip().toLowerCase(Locale.ROOT)) {
            case "http" -> TlsMode.DISABLED;
            case "https" -> TlsMode.VERIFY;
            default -> throw scheme.error("'http_scheme' must be http or https");
        };
    }
}
