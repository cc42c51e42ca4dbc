package dev.assay.cli.up;

import dev.assay.runtime.tls.DatabaseTls;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** What each process finds in its environment. It gets no secret that it does not need, the user's own included. */
record Environments(Map<String, String> outer, Addresses addresses, Secrets secrets, DatabaseAccount metadata) {
    static final String CERTIFICATE = "ASSAY_TLS_CERT";

    private static final Set<String> SYSTEM =
            Set.of("PATH", "HOME", "USER", "LANG", "LC_ALL", "LC_CTYPE", "TZ", "LD_LIBRARY_PATH", "JAVA_TOOL_OPTIONS");
    private static final Pattern SETTING =
            Pattern.compile("ASSAY_(?!DB_USER|SMTP_|TEST_|TLS_).*|QUARKUS_(LOG|OTEL)_.*");
    private static final Pattern SECRET = Pattern.compile("PASSWORD|TOKEN|SECRET|KEY|URL|WEBHOOK");
    private static final List<String> MAIL = List.of("ASSAY_SMTP_", "QUARKUS_MAILER_");

    /** What any program needs, the database server included. */
    static Map<String, String> system(Map<String, String> outer) {
        Map<String, String> environment = new TreeMap<>(outer);
        environment.keySet().retainAll(SYSTEM);
        return environment;
    }

    static boolean hasTls(Map<String, String> outer) {
        return !outer.getOrDefault(CERTIFICATE, "").isEmpty();
    }

    String server() {
        return (hasTls(outer) ? "https://" : "") + addresses.server();
    }

    Map<String, String> master() {
        Map<String, String> environment = withMetadata(service(addresses.bind(), addresses.master()));
        environment.put("ASSAY_WORKER_TOKEN", secrets.workerToken());
        environment.put("ASSAY_PUBLIC_URL", publicUrl());
        passFiles(environment, CERTIFICATE, "ASSAY_TLS_KEY", "ASSAY_TLS_CLIENT_CA");
        secrets.adminPassword().ifPresent(password -> environment.put("ASSAY_ADMIN_PASSWORD", password));
        secrets.adminToken().ifPresent(token -> environment.put("ASSAY_ADMIN_TOKEN", token));
        return environment;
    }

    Map<String, String> worker(int number) {
        Map<String, String> environment = withMaster(service(Addresses.LOOPBACK, addresses.worker(number)));
        environment.put("ASSAY_WORKER_TOKEN", secrets.workerToken());
        environment.put("ASSAY_WORKER_NAME", "worker-" + number);
        return environment;
    }

    Map<String, String> monitor() {
        Map<String, String> environment = withMetadata(service(Addresses.LOOPBACK, addresses.monitor()));
        environment.putAll(inherit(name -> MAIL.stream().anyMatch(name::startsWith)));
        environment.put("ASSAY_PUBLIC_URL", publicUrl());
        return environment;
    }

    Map<String, String> ui() {
        Map<String, String> environment = withMaster(service(addresses.bind(), addresses.ui()));
        passFiles(environment, CERTIFICATE, "ASSAY_TLS_KEY");
        environment.putAll(inherit("ASSAY_OIDC_CLIENT_SECRET"::equals));
        environment.put("ASSAY_PUBLIC_URL", publicUrl());
        return environment;
    }

    private String publicUrl() {
        String given = outer.getOrDefault("ASSAY_PUBLIC_URL", "");
        return given.isEmpty() ? addresses.url(hasTls(outer)) : given;
    }

    private Map<String, String> service(String bind, int port) {
        Map<String, String> environment = inherit(name -> SYSTEM.contains(name)
                || (SETTING.matcher(name).matches() && !SECRET.matcher(name).find()));
        environment.put("ASSAY_BIND", bind);
        environment.put("ASSAY_PORT", Integer.toString(port));
        return environment;
    }

    private Map<String, String> withMetadata(Map<String, String> environment) {
        environment.put("ASSAY_DB_URL", metadata.url());
        environment.put("ASSAY_DB_USER", metadata.user());
        environment.put("ASSAY_DB_PASSWORD", metadata.password());
        environment.put(DatabaseTls.MODE_VARIABLE, metadata.tls().mode().name());
        environment.put(DatabaseTls.AUTHORITIES_VARIABLE, metadata.tls().authorities());
        environment.put("ASSAY_ENCRYPTION_KEY", secrets.encryptionKey());
        environment.put("ASSAY_OLD_ENCRYPTION_KEYS", String.join(",", secrets.oldEncryptionKeys()));
        environment.put("ASSAY_METRICS_TOKEN", secrets.metricsToken());
        return environment;
    }

    private Map<String, String> withMaster(Map<String, String> environment) {
        environment.put("ASSAY_SERVER", server());
        environment.putAll(inherit("ASSAY_TLS_SERVER_NAME"::equals));
        passFiles(environment, "ASSAY_TLS_CA", "ASSAY_TLS_CLIENT_CERT", "ASSAY_TLS_CLIENT_KEY");
        return environment;
    }

    // The services run in another folder than the user's.
    private void passFiles(Map<String, String> environment, String... variables) {
        inherit(Set.of(variables)::contains).forEach((variable, path) -> {
            if (!path.isEmpty()) {
                environment.put(variable, Path.of(path).toAbsolutePath().toString());
            }
        });
    }

    private Map<String, String> inherit(Predicate<String> wanted) {
        Map<String, String> environment = new TreeMap<>(outer);
        environment.keySet().removeIf(wanted.negate());
        return environment;
    }
}
