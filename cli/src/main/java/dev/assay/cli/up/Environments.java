package dev.assay.cli.up;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** What each process finds in its environment. It gets no secret that it does not need, the user's own included. */
record Environments(Map<String, String> outer, Addresses addresses, Secrets secrets, DatabaseAccount metadata) {
    private static final Set<String> SYSTEM =
            Set.of("PATH", "HOME", "USER", "LANG", "LC_ALL", "LC_CTYPE", "TZ", "LD_LIBRARY_PATH", "JAVA_TOOL_OPTIONS");
    private static final Pattern SETTING = Pattern.compile("ASSAY_(?!DB_USER|SMTP_|TEST_).*|QUARKUS_LOG_.*");
    private static final Pattern SECRET = Pattern.compile("PASSWORD|TOKEN|SECRET|KEY|URL|WEBHOOK");
    private static final List<String> MAIL = List.of("ASSAY_SMTP_", "QUARKUS_MAILER_");

    Map<String, String> database() {
        return inherit(SYSTEM::contains);
    }

    Map<String, String> master() {
        Map<String, String> environment = withMetadata(service(addresses.bind(), addresses.master()));
        environment.put("ASSAY_WORKER_TOKEN", secrets.workerToken());
        secrets.adminPassword().ifPresent(password -> environment.put("ASSAY_ADMIN_PASSWORD", password));
        secrets.adminToken().ifPresent(token -> environment.put("ASSAY_ADMIN_TOKEN", token));
        return environment;
    }

    Map<String, String> worker(int number) {
        Map<String, String> environment = service(Addresses.LOOPBACK, addresses.worker(number));
        environment.put("ASSAY_SERVER", addresses.server());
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
        Map<String, String> environment = service(addresses.bind(), addresses.ui());
        environment.put("ASSAY_SERVER", addresses.server());
        environment.put("ASSAY_PUBLIC_URL", publicUrl());
        return environment;
    }

    private String publicUrl() {
        String given = outer.getOrDefault("ASSAY_PUBLIC_URL", "");
        return given.isEmpty() ? addresses.url() : given;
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
        environment.put("ASSAY_ENCRYPTION_KEY", secrets.encryptionKey());
        return environment;
    }

    private Map<String, String> inherit(Predicate<String> wanted) {
        Map<String, String> environment = new TreeMap<>(outer);
        environment.keySet().removeIf(wanted.negate());
        return environment;
    }
}
